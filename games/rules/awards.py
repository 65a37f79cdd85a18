"""A round's highlight and a match's awards. Each is a fact about one player, and none is unkind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

LONG_SHOT = 5  # codes that still fitted
PHOTO_FINISH_MS = 3000
COMEBACK = 2  # rows
MOST_AWARDS = 3


class Attempt(NamedTuple):
    """A person's board that has a row."""

    seat: int
    place: int
    rows: int
    time_ms: int
    codes_at_crack: int | None  # None if it was not cracked
    against_hints: int
    tosses_lost: int

    @property
    def is_won(self) -> bool:
        return self.codes_at_crack is not None


class Mention(NamedTuple):
    kind: str
    seat: int
    values: tuple[int, ...] = ()


def highlight(attempts: Sequence[Attempt]) -> Mention | None:
    """Of one game."""
    won = sorted((attempt for attempt in attempts if attempt.is_won), key=lambda attempt: attempt.place)
    if [attempt.place for attempt in won[:2]] == [1, 2] and won[0].rows == won[1].rows:
        lead_ms = won[1].time_ms - won[0].time_ms
        if lead_ms < PHOTO_FINISH_MS:
            return Mention("photo_finish", won[0].seat, (lead_ms // 1000 + 1,))
    boldest = max(won, key=lambda attempt: attempt.codes_at_crack or 0, default=None)
    if boldest and (codes := boldest.codes_at_crack or 0) >= LONG_SHOT:
        return Mention("long_shot", boldest.seat, (codes, boldest.rows))
    if tossed := next((attempt for attempt in won if attempt.tosses_lost), None):
        return Mention("lost_toss", tossed.seat)
    sure = next((attempt for attempt in won if attempt.codes_at_crack == 1 and not attempt.against_hints), None)
    return Mention("pure_logic", sure.seat) if sure else None


Merit = tuple[int, tuple[int, ...]]  # how well it is deserved, and the figures to tell


def _sharp(own: Sequence[Attempt]) -> Merit | None:
    rows = sum(attempt.rows for attempt in own)
    is_flawless = all(attempt.is_won and not attempt.against_hints for attempt in own)
    return (len(own) * 100 - rows, ()) if is_flawless and rows > 2 * len(own) else None


def _comeback(own: Sequence[Attempt]) -> Merit | None:
    worst = max((attempt.rows for attempt in own[:-1] if attempt.is_won), default=0)
    gain = worst - own[-1].rows
    return (gain, (worst, own[-1].rows)) if own[-1].is_won and gain >= COMEBACK else None


def _unlucky(own: Sequence[Attempt]) -> Merit | None:
    lost = sum(attempt.tosses_lost for attempt in own)
    return (lost, (lost,)) if lost else None


def _bold(own: Sequence[Attempt]) -> Merit | None:
    codes = max(attempt.codes_at_crack or 0 for attempt in own)
    return (codes, (codes,)) if codes >= LONG_SHOT else None


def _quick(own: Sequence[Attempt]) -> Merit | None:
    times = [attempt.time_ms for attempt in own if attempt.is_won]
    return (-min(times), (min(times),)) if times else None


_MERITS: dict[str, Callable[[Sequence[Attempt]], Merit | None]] = {
    "sharp": _sharp,
    "comeback": _comeback,
    "unlucky": _unlucky,
    "bold": _bold,
    "quick": _quick,
}


def awards(oldest_first: Sequence[Attempt]) -> list[Mention]:
    """Of a match. Each goes to whoever deserves it most, of those who have none yet."""
    by_seat: dict[int, list[Attempt]] = {}
    for attempt in oldest_first:
        by_seat.setdefault(attempt.seat, []).append(attempt)
    given: list[Mention] = []
    for kind, merit_of in _MERITS.items():
        if merits := {seat: merit for seat, own in by_seat.items() if (merit := merit_of(own))}:
            winner = max(merits, key=lambda seat: merits[seat][0])
            given.append(Mention(kind, winner, merits[winner][1]))
            del by_seat[winner]
    return given[:MOST_AWARDS]
