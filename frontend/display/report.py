"""A room's report: as a table of players by games, and as lines for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from statistics import mean
from typing import NamedTuple

from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import get_language

from frontend.display.wording import team_name
from games.models import Seat
from games.names import name_key, sort_key
from games.queries.names import Names
from games.queries.reports import PastGame

# A program that overlooks the byte order mark misreads the first name, so it is one that programs need least.
COLUMNS = ("date", "game", "level", "player", "kind", "status", "rows", "place", "points", "contradictions", "seconds")

# A spreadsheet that expects the other separator starts a new cell there, even inside quotes.
_FORMULA = {
    separator: re.compile(rf"""(^|{other})(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
    for separator, other in (",;", ";,")
}


class Cell(NamedTuple):
    rows: int
    cracked: bool
    contradictions: int
    absent: bool
    team: str  # whose rows they are, if they are not the player's own


class Line(NamedTuple):
    seat: Seat
    name: str
    cells: list[Cell | None]  # None where they had no board

    @property
    def played(self) -> list[Cell]:
        """By themselves."""
        return [cell for cell in self.cells if cell and not (cell.absent or cell.team)]

    @property
    def cracked(self) -> int:
        return sum(cell.cracked for cell in self.played)

    @property
    def mean_rows(self) -> float | None:
        return mean(cell.rows for cell in self.played if cell.cracked) if self.cracked else None

    @property
    def contradictions(self) -> int:
        return sum(cell.contradictions for cell in self.played)


def table_of(games: list[PastGame], names: Names) -> list[Line]:
    """By name, like a class list. A seat that changed hands has a line for each name that it was played under."""
    lines: dict[tuple[int, str], Line] = {}
    for column, past in enumerate(games):
        for result in past.results:
            board, name = result.board, names.of_board(result.board)
            line = lines.setdefault((board.seat_id, name_key(name)), Line(board.seat, name, [None] * len(games)))
            line.cells[column] = Cell(
                board.row_count, board.is_won, result.contradictions, board.absent, team_name(board)
            )
    return sorted(lines.values(), key=lambda line: (line.seat.is_removed, sort_key(line.name)))


def spreadsheet_lines(past: PastGame, names: Names, separator: str, *, with_teams: bool) -> list[tuple[object, ...]]:
    game = past.game
    lines: list[tuple[object, ...]] = []
    for result in past.results:
        board = result.board
        line = (
            *(timezone.localdate(game.starts_at), game.number, game.level),
            as_text(names.of_board(board), separator),
            *(board.player.kind, "absent" if board.absent else board.status, board.row_count),
            *(result.place, board.points, result.contradictions, board.time_ms // 1000),
        )
        lines.append((*line, team_name(board)) if with_teams else line)
    return lines


def as_text(name: str, separator: str) -> str:
    """So that no spreadsheet takes it for a formula."""
    return _FORMULA[separator].sub(r"\1'", name)


def separator_for(request: HttpRequest) -> str:
    """Excel splits on semicolons where decimals have commas, as in many languages that this site is not in."""
    first = request.headers.get("Accept-Language", "").split(",")[0].split(";")[0].strip().lower()
    languages = [get_language(), *(code for code in (first, first.split("-")[0]) if code in LANG_INFO)][:2]
    return ";" if any(get_format("DECIMAL_SEPARATOR", language) == "," for language in languages) else ","


def as_csv(lines: Iterable[Iterable[object]], separator: str) -> bytes:
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue().encode()
