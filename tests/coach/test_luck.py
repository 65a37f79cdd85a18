from functools import cache
from itertools import product
from random import Random
from statistics import fmean, pstdev

import pytest

from games.coach import rows_without_luck, suggest
from games.coach.codes import fitting
from games.coach.review import review
from games.rules import LEVELS, Hint, Level, draw_secret, score
from games.rules.levels import PRESETS
from games.rules.skill import COACH_ROWS, Counted, change_in, skill

EASY = LEVELS["easy"]


def careful(level, history):
    return Random(str(history)).choice(fitting(level, history).codes())


def careless(level, history):
    return draw_secret(level, Random(str(history)))


def with_empty_slots(level, history):
    code = careful(level, history)
    return (*code[:-1], None) if len(history) % 2 == 0 and len(history) < level.rows - 1 else code


def giving_up(level, history):
    """As soon as it goes badly, which must gain nothing."""
    return None if len(history) == 2 and len(fitting(level, history)) > 5 else careful(level, history)


def games_over_all_secrets(level, choose):
    choose = cache(choose)
    for secret in filter(level.admits, product(range(level.colours), repeat=level.pegs)):
        history = ()
        while len(history) < level.rows and (not history or history[-1][0] != secret):
            if (guess := choose(level, history)) is None:
                break
            history = (*history, (guess, score(secret, guess)))
        yield history, len(history) if history[-1][0] == secret else level.rows + 1


@pytest.mark.parametrize("choose", [suggest, careful, careless, with_empty_slots, giving_up])
@pytest.mark.parametrize("level", [EASY, Level(pegs=3, colours=5, rows=4, max_repeats=3)], ids=["easy", "short"])
def test_its_mean_over_all_secrets_is_that_of_plain_rows(level, choose):
    histories, rows = zip(*games_over_all_secrets(level, choose), strict=True)
    assert choose not in (careless, giving_up) or level.rows + 1 in rows
    assert fmean(rows_without_luck(level, history) for history in histories) == pytest.approx(fmean(rows), abs=1e-9)


def test_it_takes_most_of_a_careful_players_noise_away():
    histories, rows = zip(*games_over_all_secrets(EASY, careful), strict=True)
    assert pstdev(rows_without_luck(EASY, history) for history in histories) < 0.4 * pstdev(rows)


@pytest.mark.parametrize("key", LEVELS)
def test_a_first_row_win_scores_about_the_coachs_average(key):
    level = LEVELS[key]
    for seed in range(4):
        won = [(draw_secret(level, Random(seed)), Hint(level.pegs, 0))]
        assert rows_without_luck(level, won) == pytest.approx(COACH_ROWS[key], abs=0.25)


@pytest.mark.parametrize("level", [EASY, PRESETS["starter"], PRESETS["classic"]])
def test_the_reviews_luck_is_the_same_luck(level):
    for history, rows in list(games_over_all_secrets(level, with_empty_slots))[::150]:
        assert rows + sum(row.luck for row in review(level, history)) == pytest.approx(
            rows_without_luck(level, history)
        )


def test_no_row_is_a_miss_and_impossible_hints_are_refused():
    assert rows_without_luck(EASY, []) == 11
    with pytest.raises(ValueError, match="No secret fits"):
        rows_without_luck(EASY, [((0, 1, 2, 3), Hint(0, 0))])


def test_skill_has_two_imagined_games_and_only_the_last_hundred():
    assert skill("easy", [Counted(4)] * 4) is None
    assert skill("easy", [Counted(4)] * 5) == pytest.approx((20 + 10) / 7)
    assert skill("extreme", [Counted(7)] * 100 + [Counted(31)]) == pytest.approx(716 / 102)


def test_a_change_is_claimed_only_beyond_the_noise():
    chance = Random(1)
    steady = [[chance.gauss(4.5, 0.5) for _ in range(chance.randrange(10, 80))] for _ in range(500)]
    assert sum(change_in(games).is_better for games in steady) <= 5
    learners = [[chance.gauss(6.1 - 2 * game / 29, 0.6) for game in range(30)] for _ in range(100)]
    assert sum(change_in(games).is_better for games in learners) >= 85
    assert change_in([9, 9, 9, 9, 4, 4, 4, 4, 4]) is None
