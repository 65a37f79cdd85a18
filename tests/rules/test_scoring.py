from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Hint, read_code, read_pegs, score, write_pegs


@pytest.mark.parametrize(
    ("secret", "guess", "hint"),
    [
        ("01234", "02435", (2, 2)),
        ("01234", "12340", (0, 5)),
        ("01234", "00000", (1, 0)),
        ("01234", "0.2..", (2, 0)),
        ("411738", "111111", (2, 0)),
    ],
)
def test_the_worked_examples(secret, guess, hint):
    assert score(read_code(secret), read_pegs(guess)) == Hint(*hint)


def by_crossing_off(secret, guess):
    """Scores as a person would, sharing no idea with the counting in `score`."""
    exact, unmatched, loose = 0, [], []
    for hidden, peg in zip(secret, guess, strict=True):
        if hidden == peg:
            exact += 1
        else:
            unmatched.append(hidden)
            loose.append(peg)
    before = len(unmatched)
    for peg in loose:
        if peg in unmatched:
            unmatched.remove(peg)
    return exact, before - len(unmatched)


@pytest.mark.slow
def test_every_secret_and_guess_of_easy():
    pairs = product(permutations(range(6), 4), product([None, *range(6)], repeat=4))
    agreed = sum(score(secret, guess) == by_crossing_off(secret, guess) for secret, guess in pairs)
    assert agreed == 360 * 7**4


codes = st.lists(st.integers(0, 9), min_size=7, max_size=7)
guesses = st.lists(st.none() | st.integers(0, 9), min_size=7, max_size=7)


@given(codes, guesses)
def test_secrets_with_repeats(secret, guess):
    assert score(secret, guess) == by_crossing_off(secret, guess)


@given(codes, codes)
def test_scoring_is_symmetric(first, second):
    assert score(first, second) == score(second, first)


@given(codes, guesses, st.permutations(range(7)))
def test_shuffling_a_guess_keeps_the_number_of_markers(secret, guess, order):
    assert sum(score(secret, [guess[slot] for slot in order])) == sum(score(secret, guess))


@given(codes, guesses)
def test_an_empty_slot_is_a_colour_that_is_not_there(secret, guess):
    assert score(secret, guess) == score(secret, [99 if peg is None else peg for peg in guess])


@given(guesses)
def test_pegs_survive_being_written(guess):
    assert read_pegs(write_pegs(guess)) == tuple(guess)
