"""The kinds of room. Everything else asks a room's format what it allows, and never which kind it is."""

from enum import StrEnum, auto

from msgspec import Struct


class Kind(StrEnum):
    RACE = auto()
    SOLO = auto()
    PRACTICE = auto()
    DAILY = auto()
    CHALLENGE = auto()
    PUZZLE = auto()
    RETRY = auto()
    PUBLIC = auto()
    REPLY = auto()


class Attempts(StrEnum):
    ANY = auto()
    ONE = auto()
    ONE_A_DAY = auto()


class Source(StrEnum):
    """Where the secret comes from. `games.play.game.secret_sources` has a function for each."""

    RANDOM = auto()
    DAILY = auto()
    CHALLENGE = auto()


class Format(Struct, frozen=True, kw_only=True):
    shared: bool = False  # others may join and watch
    hosted: bool = False  # a host chooses the settings, and has a stand-in while away
    public: bool = False  # strangers gather in it, and its one game starts by itself
    timed: bool = False  # a game has a countdown, and ends at its time limit or after a long silence
    scored: bool = False  # places and the running score are shown
    table: Kind | None = None  # the leaderboard that its games count for
    averaged: bool = False  # they also count towards a player's average
    coached: bool = False  # the coach helps while a game runs
    challengeable: bool = False  # a finished board can be sent to a friend
    replies: bool = False  # it is played to challenge someone back
    from_position: bool = False  # a game starts from free rows, and only `StartFromPosition` starts one
    any_level: bool = False  # also those that have no leaderboard
    endable: bool = True  # a game can be ended early
    attempts: Attempts = Attempts.ANY
    source: Source = Source.RANDOM

    @property
    def ranked(self) -> bool:
        return self.table is not None


FORMATS: dict[str, Format] = {
    Kind.RACE: Format(
        shared=True,
        hosted=True,
        timed=True,
        scored=True,
        table=Kind.RACE,
        challengeable=True,
        any_level=True,
    ),
    Kind.PUBLIC: Format(
        shared=True,
        public=True,
        timed=True,
        scored=True,
        table=Kind.RACE,
        challengeable=True,
        attempts=Attempts.ONE,
    ),
    Kind.SOLO: Format(table=Kind.SOLO, averaged=True, challengeable=True),
    Kind.PRACTICE: Format(coached=True, any_level=True),
    Kind.PUZZLE: Format(coached=True, any_level=True, from_position=True, attempts=Attempts.ONE),
    Kind.RETRY: Format(coached=True, any_level=True, from_position=True, attempts=Attempts.ONE),
    Kind.DAILY: Format(attempts=Attempts.ONE_A_DAY, source=Source.DAILY),
    # Ending one early would cut the challenger's rows short.
    Kind.CHALLENGE: Format(attempts=Attempts.ONE, source=Source.CHALLENGE, endable=False),
    Kind.REPLY: Format(attempts=Attempts.ONE, challengeable=True, replies=True),
}

# Where the server draws the code and nobody helps.
SKILL_KINDS = (Kind.SOLO, Kind.DAILY, Kind.RACE, Kind.PUBLIC)


def kinds_with(flag: str, value: object = True) -> list[str]:
    """For a query."""
    return [kind for kind, allows in FORMATS.items() if getattr(allows, flag) == value]
