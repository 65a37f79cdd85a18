"""A room, with nothing hidden. No value here is ever changed, its dictionaries included, so threads can share them."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from uuid import UUID

from msgspec import Struct

from games.limits import GROUP_ROOM_RESETS_AFTER, PLAYERS_PER_ROOM, SEATS_PER_ROOM
from games.play.formats import FORMATS, Format
from games.rules import LEVELS, Code, Finish, Guess, Hint, Level, Mode, Status
from games.rules.head_start import Given, free_rows
from games.rules.levels import PRESETS
from games.rules.sides import one_for_each_side
from games.rules.timing import CLOCKS_DIFFER_BY, COUNTDOWN


class PlayerKind(StrEnum):
    GUEST = auto()
    ACCOUNT = auto()
    PUPIL = auto()
    DELETED = auto()
    BOT = auto()
    RECORDING = "echo"  # owns the board that repeats a challenger's rows


class SeatStatus(StrEnum):
    SEATED = auto()
    LEFT = auto()
    REMOVED = auto()


class Ending(StrEnum):
    FINISHED = auto()
    HOST = auto()
    TIME_LIMIT = auto()
    QUIET = auto()


class LastCall(StrEnum):
    ON = auto()
    OFF = auto()  # the host has called it off, so only the host can call it again


class SecretBy(StrEnum):
    SERVER = auto()
    HOST = auto()
    TURNS = auto()


class Unranked(StrEnum):
    """Why a board is left out of rankings. `games.models.board.BoardQuerySet` says which figures each reason spares."""

    LEVEL = auto()  # has no leaderboard
    SETTER = auto()
    JUST_FOR_FUN = auto()
    FIRST_TO_CRACK = auto()
    HEAD_START = auto()
    TEAMS = auto()
    NOT_A_PERSON = auto()
    LATE = auto()  # a daily code that was begun after its date was over everywhere
    SHARED_BROWSER = auto()  # someone else had played that daily code in it
    CODE_SEEN = auto()  # a challenge's, before it was accepted
    MERGED = auto()  # it had a row when its guest logged in
    # Races from before they counted for Skill: those that counted for Best game, and the rest.
    OLD_RACE = auto()
    OLD_UNRANKED_RACE = auto()


class Player(Struct, frozen=True):
    """Without a name: a room knows people by the names of their seats."""

    id: int
    kind: str
    strength: str = ""  # a bot's
    face: int = 0

    @property
    def is_person(self) -> bool:
        return self.kind not in (PlayerKind.BOT, PlayerKind.RECORDING)


class Seat(Struct, frozen=True):
    """It stays after its player has left, because their boards point to it."""

    id: int
    player: Player
    came_at: datetime  # when they first sat down
    seated_at: datetime  # and when they last did
    away_since: datetime | None  # None while online
    left_at: datetime | None = None  # None while seated
    name: str = ""
    status: str = SeatStatus.SEATED
    watching: bool = False
    ready: bool = False
    learning: bool = False  # is playing the guided game
    owed_board: bool = False  # was away when the latest game was dealt
    points: int = 0
    matches_won: int = 0
    head_start: int = 0  # pegs
    team: int | None = None  # for the next game. A running one goes by its boards' teams
    had_turn: int = 0  # the room's version when the turn to submit was last theirs
    invited_by: int | None = None  # the seat that asked for a rematch, until this one's player comes
    invited_at: datetime | None = None

    @property
    def is_seated(self) -> bool:
        return self.status == SeatStatus.SEATED

    @property
    def is_online(self) -> bool:
        return self.away_since is None

    @property
    def is_removed(self) -> bool:
        """A person whom the host removed, perhaps for their name, is not named or placed on any screen."""
        return self.status == SeatStatus.REMOVED and self.player.kind != PlayerKind.BOT


class Row(Struct, frozen=True, gc=False):
    number: int
    pegs: tuple[int | None, ...]
    exact: int
    misplaced: int
    time_ms: int  # from the game's start
    version: int  # the room's, so that a resend gets the very same answer
    by: int | None = None  # the seat that submitted it, in a team game


class Board(Struct, frozen=True):
    id: int
    seat: int
    player: Player  # not always the seat's: a recording sits in its challenger's
    # Its game's, so that figures come from the boards alone.
    kind: str
    level: str
    day: date | None
    in_group: bool
    ended_at: datetime | None = None
    status: str = Status.PLAYING
    unranked: str = ""
    cut_short: bool = False  # by someone else or a clock, and not by its player giving up
    place: int | None = None  # None until the game is over
    points: int = 0
    # For boards that play by themselves. The seed is as secret as the game's code.
    move_due_at: datetime | None = None
    seed: int = 0
    rows: tuple[Row, ...] = ()
    given: Given = ()  # rows that cost nothing
    name: str = ""  # that a guest played under, once a shared game is over. Their seat may be renamed later
    absent: bool = False  # its player was offline at the end, and had played no row
    row_due_at: datetime | None = None  # during a last call
    timed_out: bool = False  # in a last call
    team: int | None = None
    devices: tuple[str, ...] = ()  # that have shown it, while a team game runs

    @property
    def row_count(self) -> int:
        return len(self.rows)

    @property
    def time_ms(self) -> int:
        return self.rows[-1].time_ms if self.rows else 0

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def finish(self) -> Finish:
        return Finish(Status(self.status), self.row_count, self.time_ms, self.absent, self.timed_out)

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON


class Game(Struct, frozen=True):
    """It copies the room's settings, which may change afterwards."""

    id: int
    number: int
    slug: str
    kind: str
    level: str
    mode: str
    hide_hints: bool
    secret: Code
    starts_at: datetime
    day: date | None = None
    late: bool = False  # a daily code that was begun after its date was over everywhere
    time_limit_at: datetime | None = None
    # Never later than the real deadline. Rows do not move it: it is worked out again when it passes.
    due_at: datetime | None = None
    ended_at: datetime | None = None
    ending: str = ""
    boards: Mapping[int, Board] = {}  # by id, in the order dealt
    custom: Level | None = None
    setter: int | None = None  # a seat
    setting_until: datetime | None = None  # only while the setter chooses. Until then `secret` is a spare
    unranked: str = ""  # for all of its boards
    in_group: bool = False  # private for good, even once the group is gone
    setter_name: str = ""  # like a board's name
    difficulty: str = ""  # a puzzle's
    drawn: bool = False  # its setter chose no secret, so the spare was used
    called_off: bool = False  # it ended before there was a secret, and counts for nothing
    last_call: str = ""  # see `LastCall`

    @property
    def rules(self) -> Level:
        return self.custom or PRESETS[self.level]

    @property
    def is_being_set(self) -> bool:
        return self.setting_until is not None

    @property
    def wins(self) -> int:
        return sum(board.is_won for board in self.boards.values())

    @property
    def in_teams(self) -> bool:
        return self.unranked == Unranked.TEAMS

    @property
    def sides(self) -> list[Board]:
        """One board for each team, or else every board."""
        return one_for_each_side(self.boards.values())

    def team_of(self, board: Board) -> list[Board]:
        """Its own and its teammates', in the order of their turns."""
        if board.team is None:
            return [board]
        return [other for other in self.boards.values() if other.team == board.team]

    def history_of(self, board: Board) -> list[tuple[Guess, Hint]]:
        """With its free rows first."""
        played = [(row.pegs, Hint(row.exact, row.misplaced)) for row in board.rows]
        return [*free_rows(self.secret, board.given), *played]

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    def elapsed(self, now: datetime) -> timedelta:
        """Below zero only during a countdown. If the clock has stepped back, it is the time of the latest row."""
        elapsed = timedelta() if self.is_being_set else now - self.starts_at
        if elapsed >= timedelta():
            return elapsed
        latest_ms = max((board.time_ms for board in self.boards.values()), default=0)
        counting_down = FORMATS[self.kind].timed and not latest_ms and -elapsed <= COUNTDOWN + CLOCKS_DIFFER_BY
        return elapsed if counting_down else timedelta(milliseconds=latest_ms)

    def board_of(self, player_id: int | None) -> Board | None:
        for board in self.boards.values():
            if board.player.id == player_id:
                return board
        return None

    def new_board(self, board_id: int, seat_id: int, player: Player) -> Board:
        unranked = self.unranked if player.is_person else Unranked.NOT_A_PERSON
        return Board(board_id, seat_id, player, self.kind, self.level, self.day, self.in_group, unranked=unranked)

    def board_at(self, seat_id: int) -> Board | None:
        return next((board for board in self.boards.values() if board.seat == seat_id), None)


class Settings(Struct, frozen=True):
    level: str
    title: str = ""
    mode: str = Mode.FEWEST_ROWS
    time_limit: int | None = None  # seconds
    hide_hints: bool = False
    locked: bool = False
    muted: bool = False
    just_for_fun: bool = False
    automatic_last_call: bool = False
    secret_by: str = SecretBy.SERVER
    rounds: int | None = None  # of a match
    teams: int | None = None  # how many, of people
    custom: Level | None = None
    zone: str = "UTC"  # whose date a daily code goes by

    @property
    def rules(self) -> Level:
        return self.custom or PRESETS[self.level]

    @property
    def unranked(self) -> str:
        """Why a game on these terms counts for nobody's Skill. The reason that spares least comes first."""
        reasons = {
            Unranked.TEAMS: self.teams is not None,
            Unranked.JUST_FOR_FUN: self.just_for_fun,
            Unranked.LEVEL: self.level not in LEVELS,
            Unranked.SETTER: self.secret_by != SecretBy.SERVER,
            Unranked.FIRST_TO_CRACK: self.mode != Mode.FEWEST_ROWS,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")


class TeamScore(Struct, frozen=True, array_like=True):
    """A team's own, since its members may come, go and move."""

    points: int = 0
    rows_saved: int = 0
    time_ms: int = 0
    place: int | None = None  # once a match is over


class Series(Struct, frozen=True, omit_defaults=True):
    """How far a match, or endless turns, have come. Stored as JSON, so a new field needs a default."""

    round: int = 0  # of the latest game
    first_game: int = 0  # its number
    have_set: tuple[int, ...] = ()  # the seats that have set a code in this round
    rows_saved: dict[int, int] = {}  # by each seat that has played in this match
    time_ms: dict[int, int] = {}  # that each took over the codes that they cracked
    over: bool = False
    places: dict[int, int] = {}  # by seat, once it is over
    teams: dict[int, TeamScore] = {}

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(sorted(seat for seat, place in self.places.items() if place == 1))


class Hosting(Struct, frozen=True):
    owner: int | None = None  # a seat
    stand_in: int | None = None
    stand_in_due_at: datetime | None = None

    @property
    def host(self) -> int | None:
        """Whoever can act as host now."""
        return self.stand_in or self.owner


class Connection(Struct, frozen=True):
    """An open socket."""

    id: UUID
    player: int | None
    process: UUID
    device: str = ""


class Room(Struct, frozen=True):
    id: int
    code: str
    kind: str
    settings: Settings
    hosting: Hosting = Hosting()
    series: Series = Series()
    version: int = 0  # counts the changes that it shows
    stamp: int = 0  # random, and new with every commit that changes it, shown or not
    challenge: int | None = None
    group: int | None = None  # only its people may sit here, and nobody may watch
    gathers_until: datetime | None = None  # only while a public race takes arrivals
    among_strangers: bool = False  # a public race or its rematch, where only listed accounts have their own names
    spectators: tuple[str, ...] = ()  # who has watched, and so may come back while it is locked
    seats: Mapping[int, Seat] = {}
    game: Game | None = None  # the latest
    connections: Mapping[UUID, Connection] = {}

    @property
    def game_id(self) -> int | None:
        return self.game.id if self.game else None

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]

    @property
    def owner(self) -> Seat | None:
        return self.seats[self.hosting.owner] if self.hosting.owner else None

    @property
    def is_a_groups(self) -> bool:
        """Whether a group races here. A pupil's own rooms have a `group` too."""
        return self.group is not None and self.format.hosted

    @property
    def champions(self) -> list[Seat]:
        """Of a match that is over. It takes a rival and a point."""
        winners = [self.seats[seat] for seat in self.series.winners if seat in self.seats]
        sides = sum(bool(score.place) for score in self.series.teams.values()) or len(self.series.places)
        return [seat for seat in winners if seat.points and sides > 1]

    @property
    def running_game(self) -> Game | None:
        return self.game if self.game and not self.game.is_over else None

    def is_absent(self, board: Board) -> bool:
        """Whether it has no row yet, and its player is offline, or its whole team."""
        if not board.is_playing or board.rows or self.game is None:
            return False
        team = (other for other in self.game.team_of(board) if other.status != Status.RESIGNED)
        return not any(self.seats[other.seat].is_online for other in team)

    def running_board(self, player_id: int) -> Board | None:
        return self.running_game.board_of(player_id) if self.running_game else None

    def is_due_a_fresh_start(self, now: datetime) -> bool:
        """A group's room does not open on last week's results."""
        ended_at = self.game.ended_at if self.game and self.is_a_groups else None
        return ended_at is not None and now - ended_at > GROUP_ROOM_RESETS_AFTER

    def seat_of(self, player_id: int | None) -> Seat | None:
        """The player's seat, even one that they have left."""
        return next((seat for seat in self.seats.values() if seat.player.id == player_id), None)

    def connections_of(self, player_id: int) -> list[UUID]:
        return [connection.id for connection in self.connections.values() if connection.player == player_id]

    @property
    def has_caretaker(self) -> bool:
        """Whether a stand-in can only start and end games. An owner who only watches keeps the rest."""
        owner = self.owner
        return self.hosting.stand_in is not None and owner is not None and owner.is_seated and owner.watching

    @property
    def is_full(self) -> bool:
        return len(self.playing()) >= PLAYERS_PER_ROOM or len(self.seated()) >= SEATS_PER_ROOM

    def playing(self) -> list[Seat]:
        return [seat for seat in self.seated() if not seat.watching]

    def removed(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.is_removed]

    def seated(self) -> list[Seat]:
        return sorted((seat for seat in self.seats.values() if seat.is_seated), key=by_arrival)


def by_arrival(seat: Seat) -> tuple[datetime, int]:
    return seat.seated_at, seat.id
