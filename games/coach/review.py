"""What each row of a finished board achieved, how much of that was skill or luck, and what it made certain."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from games.coach.codes import History, Split, fitting, split
from games.coach.endgame import FEW, Endgame
from games.coach.evidence import Evidence
from games.coach.facts import Fact
from games.coach.lessons import lessons
from games.coach.luck import luck_of
from games.coach.packing import Packed
from games.coach.search import Choice, most_telling
from games.rules import Code, Guess, Hint, Level, score

FEW_CODES = 6
AS_GOOD = 0.97  # of the best found: a difference that no player could feel


class Gain(Struct, frozen=True):
    """What the played row and the stronger one could each be expected to leave."""

    unit: str  # "rows" to finish, or "codes"
    played: float
    stronger: float


class RowReview(Struct, frozen=True):
    """Stored as JSON, so a new field needs a default."""

    before: int
    after: int
    codes: list[Code]  # those left after the row, when they are few
    flaw: str | None  # why it could not be the secret: "incomplete", "repeats", "given" or "hint"
    ruled_out_by: int | None  # the earliest row whose hint it goes against, among the free or the played ones
    skill: float  # from 0 for a wasted row to 1 for the best found
    luck: float  # the rows that its hint saved
    stronger: Code | None
    proven_best: bool
    gain: Gain | None = None
    facts: list[Fact] = []  # their rows count the free ones first


class Judgement(NamedTuple):
    skill: float
    stronger: Code
    proven: bool = False
    gain: Gain | None = None


class Position:
    """The codes that fit. It lasts while rows rule out none of them, and so do its searches."""

    def __init__(self, secrets: Packed) -> None:
        self.secrets = secrets

    @cached_property
    def _endgame(self) -> Endgame:
        return Endgame(self.secrets)

    @cached_property
    def _most_telling(self) -> Choice:
        return most_telling(self.secrets)

    def judge(self, guess: Guess, parts: Split, rows_left: int, *, could_win: bool) -> Judgement:
        if rows_left == 1 or len(self.secrets) == 1:
            return Judgement(float(could_win), self.secrets[:1].codes()[0])
        if len(self.secrets) > FEW:
            best = self._most_telling
            skill = min(1.0, parts.expected_bits() / best.bits)
            return Judgement(skill, best.guess, best.proven, Gain("codes", parts.expected_left(), best.left))
        stronger, least = self._endgame.best(rows_left)
        played, wasted = self._endgame.rows_after(guess, rows_left), self._endgame.rows_if_wasted(rows_left)
        skill = (wasted - played) / (wasted - least)
        return Judgement(max(0.0, min(1.0, skill)), stronger, gain=Gain("rows", played, least))


def count_down(level: Level, history: History, given: History = ()) -> list[int]:
    """The codes left at the start, and after each row."""
    secrets = fitting(level, given)
    return [len(secrets), *(len(secrets := split(secrets, guess).part(hint)) for guess, hint in history)]


def review(level: Level, history: History, given: History = ()) -> list[RowReview]:
    """`given` holds the board's free rows, which are known from the beginning."""
    win = Hint(level.pegs, 0)
    evidence = Evidence(level, [*given, *(row for row in history if row[1] != win)])
    position, rows = Position(fitting(level, given)), []
    for index, (guess, hint) in enumerate(history):
        parts, known = split(position.secrets, guess), len(given) + index
        left = parts.part(hint)
        flaw, ruled_out_by = flaw_of(level, history[:index], guess, given)
        skill, stronger, proven, gain = position.judge(guess, parts, level.rows - index, could_win=flaw is None)
        rows.append(
            RowReview(
                before=len(position.secrets),
                after=len(left),
                codes=left.codes() if len(left) <= FEW_CODES else [],
                flaw=flaw,
                ruled_out_by=ruled_out_by,
                skill=skill,
                luck=luck_of(level, parts.sizes, hint, level.rows - index - 1),
                stronger=stronger if skill < AS_GOOD else None,
                proven_best=proven,
                gain=gain,
                facts=[] if hint == win else lessons(evidence, known + 1, known),
            )
        )
        if len(left) < len(position.secrets):
            position = Position(left)
    return rows


def flaw_of(level: Level, earlier: History, guess: Guess, given: History = ()) -> tuple[str | None, int | None]:
    """Why the guess cannot be the secret, if it cannot, and the row whose hint rules it out."""
    code = tuple(peg for peg in guess if peg is not None)
    if len(code) < level.pegs:
        return "incomplete", None
    if not level.admits(code):
        return "repeats", None
    for flaw, rows in (("given", given), ("hint", earlier)):
        for number, (played, hint) in enumerate(rows, start=1):
            if score(code, played) != hint:
                return flaw, number
    return None, None
