from enum import StrEnum, auto


class Reason(StrEnum):
    """Why a request is turned down. The values are the protocol's error codes, and `games.refusals` words them."""

    # Playing
    BAD_MESSAGE = auto()
    BAD_GUESS = auto()
    EMPTY_ROW = auto()
    LAST_ROW_INCOMPLETE = auto()
    WRONG_ROW = auto()
    NOT_STARTED = auto()
    BOARD_FINISHED = auto()
    NOT_SEATED = auto()
    UNAVAILABLE = auto()
    SERVER_ERROR = auto()
    NOT_SETTER = auto()
    BAD_SECRET = auto()
    # Hosting
    NOT_HOST = auto()
    NOT_OWNER = auto()
    MUTED = auto()
    BAD_RULES = auto()
    BAD_HEAD_START = auto()
    GAME_RUNNING = auto()
    NO_PLAYERS = auto()
    NO_SUCH_SEAT = auto()
    NOT_A_RACE = auto()
    TOO_MANY_BOTS = auto()
    # The coach, the daily code and challenges
    NOT_PRACTICE = auto()
    COACH_BUSY = auto()
    COACH_UNAVAILABLE = auto()
    PLAYED_ALREADY = auto()
    NO_BOARD_TO_BEAT = auto()
    OWN_CHALLENGE = auto()
    NOT_A_RIVAL = auto()
    # Entering
    NO_SUCH_ROOM = auto()
    PRIVATE_ROOM = auto()
    ROOM_LOCKED = auto()
    ROOM_FULL = auto()
    RACE_BEGUN = auto()
    REMOVED = auto()
    SIGNED_OUT = auto()
    # Names
    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_HIDDEN_CHARACTERS = auto()
    NAME_NOT_LINKABLE = auto()
    NAME_RESERVED = auto()
    NAME_TAKEN = auto()
    NOT_A_GUEST = auto()
    # Limits
    RATE_LIMITED = auto()
    TOO_MANY_SOCKETS = auto()
    TOO_MANY_SPECTATORS = auto()
    TOO_MANY_ARRIVALS = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_GAMES = auto()
    TOO_MANY_PASSWORDS = auto()
    TOO_MANY_MAILS = auto()
