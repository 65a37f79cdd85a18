"""All that can be asked of a room. Players are named by their ids."""

from collections.abc import Collection
from datetime import date, datetime
from uuid import UUID

from msgspec import Struct

from games.protocol import incoming
from games.rules import Code
from games.rules.head_start import Given


class ClientMessage(Struct, frozen=True):
    """A client's message."""

    player: int | None
    message: incoming.Guess | incoming.Command
    connection: UUID | None = None  # that it came on


class Read(Struct, frozen=True):
    """Asks for nothing but the room as it is now, and so for whatever time has made due."""


class Join(Struct, frozen=True):
    player: int
    watching: bool = False


class Unseat(Struct, frozen=True):
    """A player has left the room's group."""

    player: int


class Close(Struct, frozen=True):
    """End the game, and take away everyone's seat and name."""


class Invite(Struct, frozen=True):
    """Ask a rival for a rematch here. Their home page finds the room by the seat that this keeps for them."""

    player: int
    rival: int


class PlayAlone(Struct, frozen=True):
    """In one's own room: sit down if it is new, and start a game if it may have one."""

    player: int
    day: date | None = None  # of a daily code, and by default today where they are
    zone: str = ""
    ranked: bool = True


class JoinPublicRace(Struct, frozen=True):
    """Sit down in a public race, unless it has just begun."""

    player: int


class StartFromPosition(Struct, frozen=True):
    """In one's own room: start a game from these free rows, unless one is under way."""

    player: int
    secret: Code
    given: Given
    difficulty: str = ""


class Attach(Struct, frozen=True):
    connection: UUID
    process: UUID
    session_key: str
    known_as: int | None = None  # the player of a socket that is being checked again
    browser: str = ""  # tells spectators apart who have no session


class Detach(Struct, frozen=True):
    connections: Collection[UUID]


class Recheck(Struct, frozen=True):
    """Make a player's sockets prove their session again."""

    player: int


class PlayerChanged(Struct, frozen=True):
    """A player has signed up, changed their account's name or listing, or deleted it."""

    player: int


class MergeGuest(Struct, frozen=True):
    guest: int
    player: int
    both_played: bool = False  # each has rows in one and the same game here


class Forget(Struct, frozen=True):
    """Take away the seat of a guest who never played."""

    player: int
    away_before: datetime


class Unrank(Struct, frozen=True):
    """The running game, if there is one, counts for no table."""


class ClaimTurn(Struct, frozen=True):
    board: int


class BotRow(Struct, frozen=True):
    board: int
    number: int
    pegs: Code


Command = (
    ClientMessage
    | Read
    | Join
    | Unseat
    | Close
    | Invite
    | PlayAlone
    | JoinPublicRace
    | StartFromPosition
    | Unrank
    | Attach
    | Detach
    | Recheck
    | PlayerChanged
    | MergeGuest
    | Forget
    | ClaimTurn
    | BotRow
)
