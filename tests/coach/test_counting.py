import subprocess
import sys
from collections import Counter
from itertools import product
from math import comb
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.coach import codes_left, partition
from games.coach.packing import all_secrets, hint_numbers, hint_of, pack, pack_guess
from games.rules import LEVELS, Hint, Level, draw_secret, score
from tests.support.environment import PROJECT

CLASSIC = Level(pegs=4, colours=6, rows=10, max_repeats=4)
SMALL = [LEVELS["easy"], CLASSIC, Level(3, 10, 5, 2), Level(9, 2, 5, 9), Level(1, 3, 3, 1)]


def guesses(level):
    return st.lists(st.none() | st.integers(0, level.colours - 1), min_size=level.pegs, max_size=level.pegs)


@given(st.data(), st.sampled_from(SMALL))
def test_counts_and_splits_equal_plain_scoring(data, level):
    left = list(filter(level.admits, product(range(level.colours), repeat=level.pegs)))
    secret, history = data.draw(st.sampled_from(left)), []
    for guess in data.draw(st.lists(guesses(level), min_size=1, max_size=3)):
        assert partition(level, history, guess) == Counter(score(code, guess) for code in left)
        history.append((guess, score(secret, guess)))
        left = [code for code in left if score(code, guess) == history[-1][1]]
        assert codes_left(level, history) == len(left)


@settings(max_examples=300)
@given(st.data(), st.sampled_from([LEVELS["hard"], LEVELS["extreme"]]), st.integers())
def test_packed_scoring_on_the_large_levels(data, level, seed):
    secret, guess = draw_secret(level, Random(seed)), data.draw(guesses(level))
    [[number]] = hint_numbers(pack_guess(level, guess), pack(level, [secret])).tolist()
    assert hint_of(level, number) == score(secret, guess)


@pytest.mark.parametrize("level", LEVELS.values())
def test_the_table_holds_each_secret_once(level):
    secrets = all_secrets(level)
    assert len(secrets) == level.secret_count
    assert (secrets.pegs[1:] > secrets.pegs[:-1]).all()
    some = secrets[::9973]
    assert all(map(level.admits, some.codes()))
    assert (pack(level, some.codes()).tally == some.tally).all()


def test_one_peg_on_extreme_has_a_tenth_of_the_secrets_exact():
    parts = partition(LEVELS["extreme"], [], [3, *[None] * 6])
    assert (parts[Hint(1, 0)], sum(parts.values()), len(parts)) == (972_720, 9_727_200, 3)


def test_the_classic_opening_leaves_at_most_256():
    assert max(partition(CLASSIC, [], (0, 0, 1, 1)).values()) == 256


@pytest.mark.parametrize("hint", [Hint(3, 1), Hint(0, 9), Hint(-1, 5)])
def test_an_impossible_hint_leaves_nothing(hint):
    history = [((0, 1, 2, 3), hint)]
    assert (codes_left(CLASSIC, history), partition(CLASSIC, history, (0, 0, 0, 0))) == (0, {})


@pytest.mark.parametrize("guess", [(0, 1, 2), (0, 1, 2, 6), (0, 1, 2, -1)])
def test_a_guess_of_another_level_is_refused(guess):
    with pytest.raises(ValueError, match="not a row"):
        partition(CLASSIC, [], guess)


def test_the_coach_loads_without_django_and_builds_no_table():
    script = """
import sys, games.coach.bots, games.coach.review
sys.exit("django" in sys.modules or games.coach.packing.tables_built())
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=PROJECT).returncode == 0


def test_the_largest_custom_level_counts_rows_of_one_colour():
    level = Level(pegs=7, colours=10, rows=30, max_repeats=7)
    expected = {Hint(exact, 0): comb(7, exact) * 9 ** (7 - exact) for exact in range(8)}
    assert partition(level, [], (9,) * 7) == expected
