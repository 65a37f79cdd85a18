"""Who races whom: a team, whose members each have a copy of its board, or else a player."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from games.rules.board import Status

# Someone who drops out keeps the rows so far, so a team's own board is the one that went furthest.
_HOW_FAR: dict[str, int] = {Status.WON: 3, Status.PLAYING: 3, Status.LOST: 2, Status.UNFINISHED: 1}


class Played(Protocol):
    """A board, as the engine holds it or as a page reads it."""

    @property
    def team(self) -> int | None: ...
    @property
    def status(self) -> str: ...
    @property
    def row_count(self) -> int: ...


B = TypeVar("B", bound=Played)


def one_for_each_side(boards: Iterable[B]) -> list[B]:
    """In the order given. Among a team's equal boards, the first."""
    sides: dict[object, B] = {}
    for number, board in enumerate(boards):
        side = ("player", number) if board.team is None else board.team
        sides[side] = max(sides.get(side, board), board, key=lambda one: (_HOW_FAR.get(one.status, 0), one.row_count))
    return list(sides.values())
