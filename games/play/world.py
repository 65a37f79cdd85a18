from collections.abc import Sequence
from datetime import date, datetime
from random import Random
from typing import Literal, NamedTuple, Protocol

from games.limits import Quota
from games.play.state import Board, Game, Player
from games.privacy import Listing
from games.rules import Code

Table = Literal["player", "seat", "game", "board"]


class Named(NamedTuple):
    player: Player
    name: str
    listing: Listing = Listing.UNLISTED


class Original(NamedTuple):
    """What a challenge asks a friend to beat."""

    secret: Code
    board: Board | None  # None for a code that was made to be sent


class World(Protocol):
    """All that the engine may ask beyond its room. The store answers from the database, and tests from memory."""

    chance: Random
    stamp: int  # for the rooms that this transaction changes

    def now(self) -> datetime: ...

    def serving_since(self) -> datetime:
        """The end of the latest outage."""

    def new_ids(self, table: Table, count: int) -> Sequence[int]: ...

    def player(self, player_id: int) -> Named:
        """For a guest who has been merged, the player that they are now."""

    def rename_guest(self, player_id: int, name: str) -> None:
        """It is not undone, so call it after every check."""

    def player_of_session(self, session_key: str) -> Player | None: ...

    def name_in_group(self, group_id: int, player_id: int) -> str | None:
        """None if they are not in it."""

    def rename_member(self, group_id: int, player_id: int, name: str) -> None:
        """Raises `Refused` if another member has that name. Like `rename_guest`, it is not undone."""

    def past_game(self, room_id: int, game_id: int) -> Game | None: ...

    def original(self, challenge_id: int) -> Original: ...

    def usual_rows(self, player_id: int, level: str) -> float | None:
        """The mean of their latest unaided games, if they have played any."""

    def has_attempted(self, player_id: int, level: str, day: date) -> bool:
        """That date's daily code, in any room."""

    def has_open_solo_game(self, player_id: int, level: str) -> bool:
        """A ranked one, in any room."""

    def daily_secret(self, day: date, level: str, drawn: Code) -> Code:
        """The day's secret, which is `drawn` if nobody has asked before."""

    def spend(self, quota: Quota, who: object) -> None:
        """Raises `Refused` when the quota is used up. It is not undone, so call it after every other check."""
