"""What each row of a finished board achieved, and how much of that was skill or luck."""

from math import log2

from msgspec import Struct

from games.coach.codes import History, fitting, split
from games.coach.search import Choice, strongest
from games.rules import Code, Guess, Level, score

FEW_CODES = 6
AS_GOOD = 0.97  # of the best found: a difference that no player could feel


class RowReview(Struct, frozen=True):
    """Stored as JSON, so a new field needs a default."""

    before: int
    after: int
    codes: list[Code]  # those left after the row, when they are few
    flaw: str | None  # why it could not be the secret: "incomplete", "repeats", "head_start" or "hint"
    ruled_out_by: int | None  # the earliest row whose hint it goes against
    skill: float  # its expected information, as a share of the best found
    luck: float  # bits gained, less bits expected
    stronger: Code | None
    proven_best: bool


def count_down(level: Level, history: History, given: History = ()) -> list[int]:
    """The codes left at the start, and after each row."""
    secrets = fitting(level, given)
    return [len(secrets), *(len(secrets := split(secrets, guess).part(hint)) for guess, hint in history)]


def review(level: Level, history: History, given: History = ()) -> list[RowReview]:
    """`given` holds the free rows of a head start, which are known from the beginning."""
    secrets, best, rows = fitting(level, given), None, []
    for index, (guess, hint) in enumerate(history):
        best = best or strongest(secrets)
        parts = split(secrets, guess)
        expected, left = parts.expected_bits(), parts.part(hint)
        flaw, ruled_out_by = flaw_of(level, history[:index], guess, given)
        skill = _skill(expected, best, could_win=flaw is None)
        rows.append(
            RowReview(
                before=len(secrets),
                after=len(left),
                codes=left.codes() if len(left) <= FEW_CODES else [],
                flaw=flaw,
                ruled_out_by=ruled_out_by,
                skill=skill,
                luck=log2(len(secrets) / len(left)) - expected,
                stronger=best.guess if skill < AS_GOOD else None,
                proven_best=best.proven,
            )
        )
        if len(left) < len(secrets):
            secrets, best = left, None
    return rows


def _skill(bits: float, best: Choice, *, could_win: bool) -> float:
    # With one code left there is nothing to learn, and the only good row is that code.
    return min(1.0, bits / best.bits) if best.bits > 0 else float(could_win)


def flaw_of(level: Level, earlier: History, guess: Guess, given: History = ()) -> tuple[str | None, int | None]:
    """Why the guess cannot be the secret, if it cannot, and the row whose hint rules it out."""
    code = tuple(peg for peg in guess if peg is not None)
    if len(code) < level.pegs:
        return "incomplete", None
    if not level.admits(code):
        return "repeats", None
    if any(score(code, free) != hint for free, hint in given):
        return "head_start", None
    clashes = (number for number, (played, hint) in enumerate(earlier, start=1) if score(code, played) != hint)
    row = next(clashes, None)
    return "hint" if row else None, row
