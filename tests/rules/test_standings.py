import pytest

from games.rules import Finish, Status, is_settled, places


def finishes(text):
    """From "won 4 60, lost 10 5": status, rows and time."""
    return [Finish(Status(status), int(rows), int(time)) for status, rows, time in map(str.split, text.split(","))]


@pytest.mark.parametrize(
    ("boards", "expected"),
    [
        ("won 5 10, won 4 90", [2, 1]),
        ("won 4 90, won 4 10", [2, 1]),
        ("lost 10 5, won 9 90, resigned 1 1, unfinished 2 2", [2, 1, 2, 2]),
        ("lost 10 5, resigned 1 1", [1, 1]),
        ("won 3 3", [1]),
    ],
)
def test_places(boards, expected):
    assert places(finishes(boards)) == expected


@pytest.mark.parametrize(
    ("boards", "settled"),
    [
        ("won 5 9, unfinished 3 1", False),
        ("won 5 9, unfinished 4 1", True),
        ("unfinished 0 0, won 5 9", False),
        ("won 5 9, resigned 1 1", True),
        ("unfinished 9 1, resigned 1 1", False),
    ],
)
def test_ending_early_does_not_beat_a_rival_who_could_use_fewer_rows(boards, settled):
    assert is_settled(*finishes(boards), cut_short=True) == settled
    assert is_settled(*finishes(boards), cut_short=False)
