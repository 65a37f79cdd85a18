"""A room's report: as a table of players by games, and as lines for a spreadsheet."""

import re
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Seat
from games.names import without_accents
from games.queries.reports import PastGame

# A program that overlooks the byte order mark misreads the first name, so it is one that programs need least.
COLUMNS = ("date", "game", "level", "player", "kind", "status", "rows", "place", "points", "contradictions", "seconds")

# Where decimals have commas, a spreadsheet starts a new cell at a semicolon, even inside quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


class Cell(NamedTuple):
    rows: int
    cracked: bool
    contradictions: int


class Line(NamedTuple):
    seat: Seat
    cells: list[Cell | None]  # None where they had no board

    @property
    def played(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    @property
    def cracked(self) -> int:
        return sum(cell.cracked for cell in self.played)

    @property
    def mean_rows(self) -> float | None:
        return mean(cell.rows for cell in self.played if cell.cracked) if self.cracked else None

    @property
    def contradictions(self) -> int:
        return sum(cell.contradictions for cell in self.played)


def table_of(games: list[PastGame]) -> list[Line]:
    """By name, like a class list."""
    cells: defaultdict[Seat, list[Cell | None]] = defaultdict(lambda: [None] * len(games))
    for column, past in enumerate(games):
        for result in past.results:
            board = result.board
            cells[board.seat][column] = Cell(board.row_count, board.is_won, result.contradictions)
    seats = sorted(cells, key=lambda seat: (not seat.shown_name, without_accents(seat.shown_name).casefold()))
    return [Line(seat, cells[seat]) for seat in seats]


def spreadsheet_lines(past: PastGame) -> list[tuple[object, ...]]:
    game = past.game
    return [
        (
            *(game.starts_at.date(), game.number, game.level),
            _FORMULA.sub(r"\1'", result.board.seat.shown_name or _("Former player")),
            *(result.board.seat.player.kind, result.board.status, result.board.row_count),
            *(result.place, result.board.points, result.contradictions, result.board.time_ms // 1000),
        )
        for result in past.results
    ]
