"""Since when this process has been serving without a break, so that no clock runs through an outage."""

from datetime import datetime
from time import monotonic

from django.utils import timezone

LONGEST_SILENCE_SECONDS = 3

_latest: tuple[datetime, float] | None = None  # since when, and the latest sign of life


def note_alive() -> None:
    """Call it every second, once the database has answered."""
    global _latest
    _latest = serving_since(), monotonic()


def serving_since() -> datetime:
    if _latest is None or monotonic() - _latest[1] > LONGEST_SILENCE_SECONDS:
        return timezone.now()
    return _latest[0]
