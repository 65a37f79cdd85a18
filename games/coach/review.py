"""What each row of a finished board achieved, how much of that was judgement or luck, and what it made certain."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, field

from games.coach.codes import History, Split, fitting, split
from games.coach.endgame import FEW, Endgame
from games.coach.lessons import lessons_of_row, solution
from games.coach.luck import luck_of
from games.coach.packing import Packed
from games.coach.proofs.knowledge import Knowledge, certain_of
from games.coach.proofs.prover import Prover
from games.coach.proofs.steps import Proof
from games.coach.search import Choice, most_telling, most_telling_that_fits, tells_as_much
from games.rules import Code, Guess, Level, score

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
    quality: float = field(name="skill")  # from 0 for a wasted row to 1 for the best found
    luck: float  # the rows that its hint saved
    stronger: Code | None
    proven_best: bool
    gain: Gain | None = None
    # Whether every row up to this one fitted or was a real test: a row that cannot win. If not,
    # `quality` and `stronger` go by codes that fit.
    tests: bool = True
    lessons: list[Proof] = []  # their rows count the free ones first
    opening: list[Proof] = []  # on the first row: what the free rows prove

    @property
    def is_faulted(self) -> bool:
        return self.flaw is not None and not self.tests


class Judgement(NamedTuple):
    quality: float
    stronger: Code
    proven: bool = False
    gain: Gain | None = None


class Position:
    """The codes that fit. It lasts while rows rule out none of them, and so do its searches."""

    def __init__(self, secrets: Packed, *, tests: bool) -> None:
        self.secrets, self._tests = secrets, tests

    @cached_property
    def _endgame(self) -> Endgame:
        return Endgame(self.secrets)

    @cached_property
    def _most_telling(self) -> Choice:
        return (most_telling if self._tests else most_telling_that_fits)(self.secrets)

    def judge(self, guess: Guess, parts: Split, rows_left: int, *, could_win: bool) -> Judgement:
        if rows_left == 1 or len(self.secrets) == 1:
            return Judgement(float(could_win), self.secrets[:1].codes()[0])
        if len(self.secrets) > FEW:
            best = self._most_telling
            quality = min(1.0, parts.expected_bits() / best.bits)
            return Judgement(quality, best.guess, best.proven, Gain("codes", parts.expected_left(), best.left))
        stronger, least = (self._endgame.best if self._tests else self._endgame.best_that_fits)(rows_left)
        played, wasted = self._endgame.rows_after(guess, rows_left), self._endgame.rows_if_wasted(rows_left)
        quality = (wasted - played) / (wasted - least)
        return Judgement(max(0.0, min(1.0, quality)), stronger, gain=Gain("rows", played, least))


def count_down(level: Level, history: History, given: History = ()) -> list[int]:
    """The codes left at the start, and after each row."""
    secrets = fitting(level, given)
    return [len(secrets), *(len(secrets := split(secrets, guess).part(hint)) for guess, hint in history)]


def review(level: Level, history: History, given: History = (), first: int | None = None) -> list[RowReview]:
    """Of its `first` rows, or of all. `given` holds the board's free rows, which are known from the beginning."""
    tests = True
    position, told, rows = Position(fitting(level, given), tests=tests), Knowledge(level), []
    certain = certain_of(position.secrets) if given else Knowledge(level)
    opening = list(solution(Prover(level, given), told, certain)) if given else []
    for index, (guess, hint) in enumerate(history[:first]):
        parts = split(position.secrets, guess)
        left = parts.part(hint)
        flaw, ruled_out_by = flaw_of(level, history[:index], guess, given)
        if tests and flaw and not _is_a_real_test(guess, position.secrets, level.rows - index):
            tests, position = False, Position(position.secrets, tests=False)
        quality, stronger, proven, gain = position.judge(guess, parts, level.rows - index, could_win=flaw is None)
        lessons = []
        if len(left) < len(position.secrets) and hint[0] < level.pegs:
            before, certain = certain, certain_of(left)
            lessons = lessons_of_row(Prover(level, [*given, *history[: index + 1]]), told, before, certain)
        rows.append(
            RowReview(
                before=len(position.secrets),
                after=len(left),
                codes=left.codes() if len(left) <= FEW_CODES else [],
                flaw=flaw,
                ruled_out_by=ruled_out_by,
                quality=quality,
                luck=luck_of(level, parts.sizes, hint, level.rows - index - 1),
                stronger=stronger if quality < AS_GOOD or (flaw and not tests) else None,
                proven_best=proven,
                gain=gain,
                tests=tests,
                lessons=lessons,
                opening=[] if index else opening,
            )
        )
        if len(left) < len(position.secrets):
            position = Position(left, tests=tests)
    return rows


def _is_a_real_test(guess: Guess, secrets: Packed, rows_left: int) -> bool:
    """Whether it tells as much as a good row that fits."""
    return len(secrets) > 2 and rows_left > 1 and tells_as_much(guess, secrets, AS_GOOD)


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
