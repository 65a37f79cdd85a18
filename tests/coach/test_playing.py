from collections import Counter
from functools import cache, partial
from itertools import permutations, product
from math import log2
from random import Random
from statistics import mean

import pytest

from benchmarks.coach import rows_to_crack
from games.coach import suggest
from games.coach.bots import bot_guess
from games.coach.review import count_down, review
from games.rules import LEVELS, Hint, draw_secret, read_pegs, score

EASY, SECRETS = LEVELS["easy"], list(permutations(range(6), 4))


def history(secret, *rows):
    return [(read_pegs(row), score(read_pegs(secret), read_pegs(row))) for row in rows]


def test_suggest_plays_all_of_easy_in_at_most_1437_rows():
    choose = cache(partial(suggest, EASY))
    assert sum(rows_to_crack(EASY, secret, choose) for secret in SECRETS) <= 1437


def test_with_many_codes_left_no_complete_guess_tells_more():
    played = history("0123", "0000")
    left = [code for code in SECRETS if score(code, played[0][0]) == played[0][1]]

    def bits(guess):
        sizes = Counter(score(code, guess) for code in left).values()
        return sum(size / len(left) * log2(len(left) / size) for size in sizes)

    assert bits(suggest(EASY, played)) == pytest.approx(max(map(bits, product(range(6), repeat=4))))


@pytest.mark.parametrize("key", ["intermediate", "hard", "extreme"])
def test_the_larger_levels_are_cracked_the_same_way_each_time(key):
    level = LEVELS[key]
    secret = draw_secret(level, Random(1))

    def choose(rows):
        guess = suggest(level, rows)
        assert guess == suggest(level, list(rows))
        return guess

    assert rows_to_crack(level, secret, choose) <= 9


def test_no_suggestion_for_hints_that_fit_nothing():
    with pytest.raises(ValueError, match="No secret fits"):
        suggest(EASY, [((0, 1, 2, 3), Hint(3, 1))])


def test_a_review_says_why_a_row_could_not_be_the_secret():
    played = history("0123", "0145", "0011", "2...", "0124", "0134", "1023", "0123")
    rows = review(EASY, played)
    assert [(row.flaw, row.ruled_out_by) for row in rows] == [
        (None, None),
        ("repeats", None),
        ("incomplete", None),
        ("hint", 1),
        ("hint", 1),
        ("hint", 1),
        (None, None),
    ]
    assert [360, *(row.after for row in rows)] == count_down(EASY, played)
    assert (rows[-2].quality, rows[-2].stronger, rows[-2].codes) == (0, (0, 1, 2, 3), [(0, 1, 2, 3)])
    assert (rows[-1].quality, rows[-1].luck, rows[-1].stronger) == (1, 0, None)


def test_with_two_codes_left_a_test_is_worse_than_a_guess_and_a_win_is_lucky():
    played = history("0123", "01..", "..4.", "...4", "5555")
    *_, probe = review(EASY, played + history("0123", "..2."))
    *_, guess = review(EASY, played + history("0123", "0123"))
    assert (probe.before, probe.quality, probe.stronger) == (2, 0.5, (0, 1, 2, 3))
    assert (probe.gain.played, probe.gain.stronger) == (2, 1.5)
    assert (guess.quality, guess.luck) == (1, 0.5)


@pytest.mark.parametrize("known", ["0...", "01.."])
def test_on_the_last_row_only_a_code_that_fits_will_do(known):
    played = history("0123", *[known] * 9)
    assert all(score(suggest(EASY, played), guess) == hint for guess, hint in played)
    *_, probe = review(EASY, played + history("0123", "2234"))
    assert probe.quality == 0
    assert all(score(probe.stronger, guess) == hint for guess, hint in played)


def test_free_rows_leave_as_many_rows_to_play():
    played = history("0123", *["1045"] * 9)
    assert suggest(EASY, played, free_rows=8) == suggest(EASY, played[:1]) != suggest(EASY, played)


def test_a_guess_that_cannot_win_but_splits_well_is_no_mistake():
    _, probe = review(EASY, history("0123", "0124", "0233"))
    assert (probe.flaw, probe.quality, probe.stronger) == ("repeats", pytest.approx(1), None)


@pytest.mark.slow
def test_luck_averages_zero_over_all_of_easy():
    guesses = [(0, 0, 1, None), (1, 2, 3, 4)]
    games = [review(EASY, [(guess, score(secret, guess)) for guess in guesses]) for secret in SECRETS]
    for row in range(2):
        luck = [game[row].luck for game in games]
        assert mean(luck) == pytest.approx(0, abs=1e-9)
        assert max(luck) > 0.4


def test_only_an_exhaustive_search_claims_the_best():
    assert review(EASY, history("0123", "1045"))[0].proven_best
    assert not review(EASY, history("0123", "0000", "1111"))[0].proven_best  # it is told only of rows that fit
    assert not review(LEVELS["extreme"], history("0123456", "1234567"))[0].proven_best


@pytest.mark.slow
def test_the_three_bots_are_clearly_different():
    def mean_rows(strength):
        games = enumerate(SECRETS[::2])
        return mean(rows_to_crack(EASY, code, partial(bot_guess, EASY, strength=strength, seed=n)) for n, code in games)

    casual, steady, expert = map(mean_rows, ["casual", "steady", "expert"])
    assert casual - 0.5 > steady > expert + 0.5


@pytest.mark.parametrize("strength", ["casual", "steady", "expert"])
def test_a_bots_first_row_could_be_any(strength):
    firsts = [bot_guess(EASY, [], strength, seed) for seed in range(600)]
    counts = Counter(pair for guess in firsts for pair in enumerate(guess))
    assert len(counts) == 24
    assert all(65 < count < 135 for count in counts.values())
    assert bot_guess(EASY, [], strength, 5) == firsts[5]
