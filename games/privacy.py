"""Who may see a name. Rooms name their seats by this, and pages by `games.queries.names`, which also uses it."""

from enum import StrEnum, auto
from typing import NamedTuple

# The same word in English, Catalan and Spanish.
_WORDS = (
    "Panda",
    "Puma",
    "Cobra",
    "Kiwi",
    "Mango",
    "Piano",
    "Tango",
    "Samba",
    "Delta",
    "Lava",
    "Radar",
    "Orca",
    "Tuba",
)
_NUMBERS = [99 if number == 69 else number for number in range(10, 99)]  # a class would not let that one go


class Listing(StrEnum):
    LISTED = auto()  # an account that may be on the leaderboards
    UNLISTED = auto()  # a guest, or an account that stays off them or is disabled
    HIDDEN = auto()  # by an operator


class Audience(StrEnum):
    ONESELF = auto()
    ACQUAINTANCES = auto()  # were in a room with them, are in a group with them, or share a challenge
    STRANGERS = auto()  # have met them only in public races, or in a rematch of one
    PUBLIC = auto()


class Identity(NamedTuple):
    player_id: int
    name: str  # blank once deleted
    listing: Listing = Listing.UNLISTED


def name_for(audience: Audience, person: Identity) -> str | None:
    """None is someone who is only "Guest" to this audience."""
    if not person.name or audience == Audience.ONESELF or person.listing == Listing.LISTED:
        return person.name
    if audience == Audience.PUBLIC:
        return None
    if audience == Audience.STRANGERS or person.listing == Listing.HIDDEN:
        return made_up_name(person.player_id)
    return person.name


def made_up_name(player_id: int) -> str:
    """Always the same, so that strangers know a rival whom they meet again."""
    return f"{_WORDS[player_id % len(_WORDS)]} {_NUMBERS[player_id * 37 % len(_NUMBERS)]}"
