"""A small run of `make bench-fairness`."""

import pytest

from benchmarks import fairness
from games.rules import LEVELS


@pytest.fixture(scope="module", params=["casual", "steady"])
def games(request):
    return [fairness.real_game(LEVELS["easy"], request.param, seed) for seed in range(600)]


def test_being_cut_short_at_random_costs_under_a_tenth_of_a_row(games):
    assert 0 <= fairness.change_in_skill("easy", games, fairness.cut_short_at_random, 100) < 0.1


def test_giving_up_never_helps(games):
    habits = fairness.stopping_on_bad_boards(games, fairness.Game.given_up, share=0.05)
    assert min(fairness.change_in_skill("easy", games, habit, 20) for habit in habits) > 0


def test_whoever_is_told_the_code_is_unlisted_and_honest_players_are_not(games):
    assert max(fairness.games_until_unlisted(games, (1, 2, 3), 200)) <= 20
    assert fairness.share_ever_unlisted(games, 10_000) < 0.001


def test_stalling_on_a_bad_board_gains_under_a_tenth_of_a_row(games):
    habits = fairness.stopping_on_bad_boards(games, fairness.Game.cut_short, share=0.2)
    assert min(fairness.change_in_skill("easy", games, habit, 20) for habit in habits) > -0.1
