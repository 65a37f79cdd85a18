"""A few weeks of a player's daily codes."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.dates import MONTHS_3
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.queries.daily import Attempt
from games.rules import Status, timing

WEEKS = 5


class Day(NamedTuple):
    number: int
    text: str
    look: str  # "won", "late", "missed", "open" or "to-come"
    spoken: str
    is_today: bool
    day: date


def weeks_until(last: date, today: date, attempts: dict[date, Attempt]) -> list[Day]:
    """Whole weeks, from a Monday."""
    first = last - timedelta(days=last.weekday(), weeks=WEEKS - 1)
    days = (first + timedelta(days=index) for index in range(7 * WEEKS))
    return [_day(day, today, attempts.get(day)) for day in days]


def _day(day: date, today: date, attempt: Attempt | None) -> Day:
    if attempt and attempt.status == Status.WON:
        text, look = f"\N{CHECK MARK}{attempt.rows}", "late" if attempt.late else "won"
        how = ngettext("Cracked in %(rows)s row", "Cracked in %(rows)s rows", attempt.rows) % {"rows": attempt.rows}
    elif attempt and attempt.status != Status.PLAYING:
        text, look, how = "\N{MULTIPLICATION SIGN}", "missed", _("Not cracked")
    else:
        text, look = "", "open" if timing.FIRST_DAY <= day <= today else "to-come"
        how = _("Carry on") if attempt else _("Play")
    return Day(timing.number_of(day), text, look, f"{day.day} {MONTHS_3[day.month]}: {how}", day == today, day)
