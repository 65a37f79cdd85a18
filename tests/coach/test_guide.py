from itertools import permutations, product
from random import Random

from games.coach import guide
from games.rules import score

CODES = list(permutations(range(4), 3))
ROWS = [row for row in product([None, *range(4)], repeat=3) if row != (None,) * 3]


def longest_game(codes):
    """Of rows that fit, with the worst of choices and of luck."""
    longest = 1
    for guess in codes:
        for hint in {score(code, guess) for code in codes if code != guess}:
            longest = max(longest, 1 + longest_game([code for code in codes if score(code, guess) == hint]))
    return longest


def test_rows_that_fit_always_win_within_those_that_are_left():
    assert guide.FREE_ROWS + longest_game(CODES) <= guide.LEVEL.rows


def test_whatever_is_played_it_ends_in_a_win_with_true_hints():
    chance = Random(1)
    for _ in range(300):
        history = []
        while not history or history[-1][1].exact < 3:
            guess = chance.choice(ROWS)
            hint, suggestion = guide.play(history, guess, chance)
            if hint is None:
                guess, hint = suggestion, guide.play(history, suggestion, chance).hint
            history.append((guess, hint))
        secret = history[-1][0]
        assert [score(secret, guess) for guess, _ in history] == [hint for _, hint in history]
        assert 2 <= len(history) <= guide.LEVEL.rows


def test_a_first_row_of_three_colours_shows_both_markers():
    assert all(all(guide.play([], code, Random(seed)).hint) for seed, code in enumerate(CODES))
