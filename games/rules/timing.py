"""When a game starts and when it runs out."""

from datetime import UTC, date, datetime, time, timedelta, timezone

COUNTDOWN = timedelta(seconds=3)
CLOCKS_DIFFER_BY = timedelta(seconds=10)  # between servers, at most. A larger gap is a clock that has stepped back
TURN = timedelta(seconds=30)  # after which anyone in the team may submit
OPEN_BEFORE_TIME_IS_UP = timedelta(seconds=10)  # in a last call, so that one idle player cannot cost a team its board
SETTING = timedelta(minutes=2)
QUIET_ONCE_CRACKED = timedelta(minutes=10)
QUIET_OTHERWISE = timedelta(hours=24)
GATHERING = timedelta(seconds=5.5)  # with a sweep's delay and the countdown, a public race is under way within 10
ON_THE_WAY = timedelta(seconds=5)  # from taking a seat in a public race until its page has connected
RELOAD = timedelta(seconds=10)
WESTERNMOST = timezone(timedelta(hours=-12))
EASTERNMOST = timezone(timedelta(hours=14))
FIRST_DAY = date(2026, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


def deadline(*, last_row_at: datetime, cracked: bool, time_limit_at: datetime | None) -> datetime:
    """When a race ends if nobody plays another row."""
    quiet_at = last_row_at + (QUIET_ONCE_CRACKED if cracked else QUIET_OTHERWISE)
    return min(quiet_at, time_limit_at or quiet_at)


def time_for_a_row(pegs: int) -> timedelta:
    """During a last call."""
    return timedelta(seconds={5: 45, 6: 60, 7: 90}.get(pegs, 30))


def milliseconds(span: timedelta) -> int:
    """A span in whole milliseconds, rounded up so that a wait never reads as over too early."""
    return max(0, -(-span // _MILLISECOND))


def end_of(day: date) -> datetime:
    """When that date is over everywhere."""
    return datetime.combine(day + timedelta(days=1), time(), WESTERNMOST).astimezone(UTC)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def first_open_day(now: datetime) -> date:
    """The earliest date that is not yet over everywhere."""
    return now.astimezone(WESTERNMOST).date()


def last_open_day(now: datetime) -> date:
    """The latest date that has begun anywhere."""
    return now.astimezone(EASTERNMOST).date()


def number_of(day: date) -> int:
    """Of a daily code."""
    return (day - FIRST_DAY).days + 1


def day_numbered(number: int) -> date:
    return FIRST_DAY + timedelta(days=number - 1)
