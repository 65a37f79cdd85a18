import pytest

from games.rules import LEVELS, Refused, Status, play, read_pegs

EASY, SECRET = LEVELS["easy"], (0, 1, 2, 3)


@pytest.mark.parametrize(
    ("row", "guess", "hint", "status"),
    [
        (1, "...0", (0, 1), Status.PLAYING),
        (1, "5555", (0, 0), Status.PLAYING),
        (9, "012.", (3, 0), Status.PLAYING),
        (1, "0123", (4, 0), Status.WON),
        (10, "0123", (4, 0), Status.WON),
        (10, "0132", (2, 2), Status.LOST),
    ],
)
def test_a_row_gives_a_hint_and_a_status(row, guess, hint, status):
    assert play(EASY, SECRET, row, read_pegs(guess)) == (hint, status)


@pytest.mark.parametrize(
    ("row", "guess", "code"),
    [
        (1, [None] * 4, "empty_row"),
        (10, [None] * 4, "empty_row"),
        (10, [0, 1, 2, None], "last_row_incomplete"),
        (1, [0, 1, 2], "bad_guess"),
        (1, [], "bad_guess"),
        (1, [0, 1, 2, 6], "bad_guess"),
        (1, [0, 1, 2, -1], "bad_guess"),
        (0, [0, 1, 2, 3], "wrong_row"),
        (11, [0, 1, 2, 3], "wrong_row"),
    ],
)
def test_refusals(row, guess, code):
    with pytest.raises(Refused, match=code):
        play(EASY, SECRET, row, guess)


def test_the_last_row_is_the_levels_own():
    secret, partial = (0, 0, 1, 1, 2, 2), read_pegs("0.....")
    assert play(LEVELS["hard"], secret, 10, partial).status == Status.PLAYING
    with pytest.raises(Refused, match="last_row_incomplete"):
        play(LEVELS["hard"], secret, 20, partial)
