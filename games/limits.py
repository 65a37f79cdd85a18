"""Every limit in one place. docs/limits.md explains them to operators."""

from datetime import timedelta
from typing import NamedTuple

from games.reasons import Reason

NAME_LENGTH = 30
TYPED_LENGTH = 1000  # of any text that is normalised, whose cost grows with the square of its length

PLAYERS_PER_ROOM = 50
SEATS_PER_ROOM = 100  # players, and those who sit a game out
BOTS_PER_ROOM = 6
TEAM_SIZE = 6
TEAMS = 12  # of people. Each bot is a team besides
PEOPLE_IN_A_PUBLIC_RACE = 8
MEMBERS_PER_GROUP = 50
GROUPS_PER_PLAYER = 30
PASTED_LIST_LENGTH = 10_000
WRONG_KEYS = 5  # for one pupil, in one browser or with their card
WRONG_KEYS_PER_BROWSER = 10  # for all pupils
WRONG_KEYS_PER_PUPIL = 15  # from all browsers
REPORTERS_COUNTED = 100  # of one name
ROUNDS = 20
FREE_ROWS = 34  # with 30 to play, a board's rows then fit the coach's 64 bits
SPECTATOR_SOCKETS_PER_ROOM = 200
SPECTATORS_REMEMBERED = 400  # browsers and players who may come back to watch a locked room
SOCKETS_PER_PLAYER = 10  # in one room

MESSAGE_BYTES = 8 * 1024
MESSAGE_BRACKETS = 64  # bounds nesting
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 60
REFUSED_MESSAGES_BEFORE_CLOSING = 500
SECONDS_BETWEEN_REACTIONS = 1

POLL_SECONDS = 20  # under the half minute after which many proxies give up
SECONDS_BETWEEN_POLLS = 10

FRAME_BYTES = 128 * 1024
UNREAD_BYTES = 1024 * 1024
REQUEST_BODY_BYTES = 64 * 1024
REQUEST_SECONDS = 20  # from its first byte to its last

COACH_QUEUE = 100
COACH_QUEUE_PER_ASKER = 12

HOST_AWAY = timedelta(seconds=60)
WAIT_AFTER_WRONG_KEYS = timedelta(minutes=10)
GROUP_ROOM_RESETS_AFTER = timedelta(hours=3)
WRONG_KEYS_PER_PUPIL_LAST = timedelta(minutes=30)
OWNER_ABSENT = timedelta(days=30)  # after which a member can take a group over
INVITATION_LASTS = timedelta(days=14)
BACKUPS_KEPT_FOR = timedelta(days=14)  # those that the server makes by itself
PUPIL_IDLE = timedelta(hours=1)
BREAK = timedelta(minutes=20)  # after which a guest's tablet may be in other hands


class Quota(NamedTuple):
    name: str
    allowed: int
    per: timedelta
    refusal: Reason


ARRIVALS_PER_ADDRESS = Quota("arrivals", 240, timedelta(minutes=1), Reason.TOO_MANY_ARRIVALS)
ROOMS_PER_ADDRESS = Quota("address rooms", 600, timedelta(minutes=10), Reason.TOO_MANY_ROOMS)
ROOMS_PER_PLAYER = Quota("player rooms", 60, timedelta(minutes=2), Reason.TOO_MANY_ROOMS)
CODES_PER_PLAYER = Quota("made codes", 30, timedelta(minutes=1), Reason.TOO_MANY_GAMES)
GAMES_PER_PLAYER = Quota("games", 90, timedelta(minutes=1), Reason.TOO_MANY_GAMES)
FACE_CHANGES = Quota("faces", 20, timedelta(minutes=1), Reason.RATE_LIMITED)
NAME_REPORTS = Quota("name reports", 60, timedelta(minutes=10), Reason.RATE_LIMITED)
PASSWORD_GUESSES = Quota("passwords", 10, timedelta(minutes=1), Reason.TOO_MANY_PASSWORDS)
GUEST_KEYS = Quota("guest keys", 5, timedelta(minutes=10), Reason.TOO_MANY_GUEST_KEYS)
RESET_MAILS = Quota("reset mails", 5, timedelta(minutes=10), Reason.TOO_MANY_MAILS)
REVIEWS_PER_ADDRESS = Quota("reviews", 120, timedelta(minutes=1), Reason.COACH_BUSY)
PUZZLES = Quota("puzzles", 12, timedelta(minutes=1), Reason.TOO_MANY_GAMES)
COACH_QUESTIONS = Quota("coach questions", 120, timedelta(minutes=1), Reason.COACH_BUSY)
