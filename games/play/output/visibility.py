"""Who may see which pegs, hints and places. Messages and pages both ask here."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import NamedTuple, Protocol

from games.play.state import Game, Room
from games.rules.timing import end_of


class Seen(Protocol):
    """A game, as the engine holds it or as a page reads it."""

    @property
    def is_over(self) -> bool: ...
    @property
    def day(self) -> date | None: ...
    @property
    def hide_hints(self) -> bool: ...


class Visible(NamedTuple):
    pegs: bool
    hints: bool
    shown: bool  # the pegs under another name, since programs take `pegs` in a running game for their own


def visible(game: Seen, now: datetime, *, own: bool, knows: bool = False) -> Visible:
    """Of a board that is or is not the viewer's `own`, by a viewer who already `knows` the code or does not."""
    pegs = own or is_revealed(game, now)
    shown = knows and not pegs
    return Visible(pegs, pegs or shown or not game.hide_hints, shown)


def knowers(room: Room, game: Game) -> list[int]:
    """The players who know the secret before the game is over: its setter, and those who have cracked it."""
    setter = setter_of(room, game)
    return [board.player.id for board in game.boards.values() if board.is_won] + ([setter] if setter else [])


def setter_of(room: Room, game: Game) -> int | None:
    """Their player, once the code is set."""
    seat = room.seats.get(game.setter or 0)
    return seat.player.id if seat and seat.is_seated and not game.is_being_set else None


def is_revealed(game: Seen, now: datetime) -> bool:
    """Whether the secret and every board's pegs are open to all. Somewhere, a daily code may still be played."""
    return game.is_over and (game.day is None or end_of(game.day) <= now)


def knows_secret(game: Seen, now: datetime, *, cracked: bool) -> bool:
    return is_revealed(game, now) or (game.is_over and cracked)


def shown_places(places: Mapping[int, int | None], removed: Collection[int]) -> dict[int, int]:
    """By board. Those removed go last, and the rest move up. Points and records stay, so a host gains nothing."""
    stored = {board: place for board, place in places.items() if place is not None}
    vacated = set(stored.values()) - {place for board, place in stored.items() if board not in removed}
    return {
        board: len(stored) if board in removed else place - sum(ahead < place for ahead in vacated)
        for board, place in stored.items()
    }
