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


class Refresh(Struct, frozen=True):
    """Send everyone a state, after a change that went past the engine."""


class Rename(Struct, frozen=True):
    """A member's name in the room's group."""

    player: int
    name: str


class Join(Struct, frozen=True):
    player: int
    watching: bool = False
    device: str = ""


class Unseat(Struct, frozen=True):
    """A player is no longer in the room's group, so their seat and their name go."""

    player: int
    is_removed: bool = False  # by the group's owner


class SetOwner(Struct, frozen=True):
    """Give a group's room to the group's owner, even if they have never sat in it."""

    player: int


class SetTitle(Struct, frozen=True):
    title: str


class TellOfGroup(Struct, frozen=True):
    """The room has been kept as a group, and its people have invitations."""


class StepAway(Struct, frozen=True):
    """Someone else has this player's device now, so the next game must not wait for them."""

    player: int
    gives_up_seat: bool = False


class Close(Struct, frozen=True):
    """End the game, and take away everyone's seat and name."""

    by: int | None = None  # None is the operator


class Invite(Struct, frozen=True):
    """Ask a rival for a rematch here. Their home page finds the room by the seat that this keeps for them."""

    player: int
    rival: int


class PlayAlone(Struct, frozen=True):
    """In one's own room: sit down if it is new, and start a game if it may have one."""

    player: int
    day: date | None = None  # of a daily code, and by default today where they are
    zone: str = ""
    unranked: str = ""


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
    device: str = ""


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


class CutShort(Struct, frozen=True):
    """Stop a board, if it is still in play, because a merge has brought another for the same code."""

    board: int


class ClaimTurn(Struct, frozen=True):
    board: int


class BotRow(Struct, frozen=True):
    board: int
    number: int
    pegs: Code


Command = (
    ClientMessage
    | Read
    | Refresh
    | Rename
    | Join
    | Unseat
    | SetOwner
    | SetTitle
    | TellOfGroup
    | StepAway
    | Close
    | Invite
    | PlayAlone
    | JoinPublicRace
    | StartFromPosition
    | CutShort
    | Attach
    | Detach
    | Recheck
    | PlayerChanged
    | MergeGuest
    | Forget
    | ClaimTurn
    | BotRow
)
