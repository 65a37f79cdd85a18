import pytest

from games.rules import Finish, Status, standings


def finishes(text):
    """From "won 4 60, lost 10 5": status, rows and time."""
    return [Finish(Status(status), int(rows), int(time)) for status, rows, time in map(str.split, text.split(","))]


@pytest.mark.parametrize(
    ("boards", "places_and_points"),
    [
        ("won 5 10, won 4 90", [(2, 1), (1, 2)]),
        ("won 4 90, won 4 10", [(2, 1), (1, 2)]),
        ("lost 10 5, won 9 90, resigned 1 1, unfinished 2 2", [(2, 0), (1, 4), (2, 0), (2, 0)]),
        ("lost 10 5, resigned 1 1", [(1, 0), (1, 0)]),
        ("won 3 3", [(1, 1)]),
    ],
)
def test_places_and_points(boards, places_and_points):
    assert standings(finishes(boards)) == places_and_points


@pytest.mark.parametrize(
    ("rival", "points"),
    [("unfinished 3 1", 1), ("unfinished 4 1", 2), ("unfinished 0 0", 1), ("resigned 1 1", 2)],
)
def test_ending_early_does_not_beat_a_rival_who_could_use_fewer_rows(rival, points):
    assert standings(finishes(f"won 5 9, {rival}"), ended_by_host=True) == [(1, points), (2, 0)]
