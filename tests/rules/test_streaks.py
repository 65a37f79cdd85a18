from datetime import date, timedelta

import pytest

from games.rules.streaks import run_of


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        ("", 0, 0),
        ("WWW", 3, 3),
        ("WW.WW", 4, 4),
        ("WW.", 2, 2),
        ("WW..", 0, 2),
        ("WW..W", 1, 2),
        ("WWLW", 1, 2),
        ("WWL", 0, 2),
        ("W.WWWWW.W", 1, 6),
        ("W.WWWWWW.W", 8, 8),
        ("..W.W", 2, 2),
        ("WL.W.W", 2, 2),
    ],
)
def test_one_missed_day_in_seven_is_forgiven(days, current, best):
    """Won, lost or missed. Every one of these days is over."""
    dates = [date(2027, 1, 1) + timedelta(days=number) for number in range(len(days) + 1)]
    won, lost = ({day for day, how in zip(dates, days, strict=False) if how == mark} for mark in "WL")
    assert run_of(won, lost, first_open_day=dates[-1])[:2] == (current, best)
