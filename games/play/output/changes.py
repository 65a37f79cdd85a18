from uuid import UUID

from msgspec import Struct


class Change(Struct, frozen=True, array_like=True, gc=False):
    """One thing to tell a room's sockets, already encoded."""

    room: str
    version: int | None  # None for something that is not stored, such as a reaction
    text: str = ""
    whole: bool = False  # everyone needs a new state, in place of a text
    owner: int | None = None  # the player who gets `owner_text` instead
    owner_text: str = ""
    sender: UUID | None = None  # the socket that waits for this as its answer
    knowers: tuple[int, ...] = ()  # the players who get `knowers_text` instead
    knowers_text: str = ""

    def text_for(self, player_id: int | None) -> str:
        if self.owner is not None and self.owner == player_id:
            return self.owner_text
        return self.knowers_text if player_id in self.knowers else self.text
