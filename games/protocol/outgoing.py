"""What the server sends. A field that holds `UNSET` is left out of the JSON."""

from datetime import date

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.rules import Code, Guess, Level


class FormatView(Struct):
    shared: bool
    hosted: bool
    timed: bool
    scored: bool
    ranked: bool
    averaged: bool
    coached: bool
    challengeable: bool
    public: bool
    attempts: str


class RoomView(Struct):
    code: str
    title: str
    kind: str
    format: FormatView
    level: str
    rules: Level
    codes: int  # how many secrets the rules allow
    secret_by: str
    rounds: int | None
    teams: int | None  # how many, of people
    mode: str
    time_limit: int | None
    hide_hints: bool
    locked: bool
    muted: bool
    just_for_fun: bool
    automatic_last_call: bool
    unranked: str | None  # why the next game will count for nobody's Skill
    host: int | None  # whoever can act as host now
    owner: int | None  # the host proper, who may be away
    caretaker: bool  # the host is a stand-in who can only start and end games


class SeatView(Struct):
    id: int
    number: int  # from 1, in the order in which the room first saw them
    name: str
    face: int
    kind: str
    online: bool
    seated: bool
    watching: bool
    ready: bool
    learning: bool
    points: int
    head_start: int
    team: int | None
    strength: str | UnsetType = UNSET
    removed: bool | UnsetType = UNSET
    match_place: int | UnsetType = UNSET  # once a match is over


class RemovedView(Struct):
    id: int
    name: str


class RowView(Struct):
    exact: int | None
    misplaced: int | None
    pegs: Guess | UnsetType = UNSET
    shown: Guess | UnsetType = UNSET
    by: int | UnsetType = UNSET  # the seat that submitted it, in a team game


class BoardView(Struct):
    seat: int
    status: str
    rows: list[RowView]
    given: list[RowView]
    cracked: int | UnsetType = UNSET  # 1 for the first to crack it
    time_ms: int | UnsetType = UNSET
    place: int | UnsetType = UNSET
    points: int | UnsetType = UNSET
    name: str | UnsetType = UNSET  # that it was played under, if its seat has another now
    absent: bool | UnsetType = UNSET
    row_ms: int | UnsetType = UNSET  # left for its next row, during a last call
    timed_out: bool | UnsetType = UNSET
    at_stake: bool | UnsetType = UNSET  # on one's own board: giving it up would be a miss in one's Skill


class TeamView(Struct):
    team: int
    seats: list[int]
    turn: int | None  # None once the team has stopped
    turn_ms: int  # until anyone in it may submit


class TeamScoreView(Struct):
    team: int
    points: int
    match_place: int | UnsetType = UNSET


class GameView(Struct):
    id: int
    number: int
    phase: str
    level: str
    rules: Level
    mode: str
    starts_in_ms: int
    elapsed_ms: int
    ends_in_ms: int | None
    quiet_ms: int
    boards: list[BoardView]
    setter: int | None
    setter_name: str | UnsetType = UNSET  # like a board's name
    drawn: bool | UnsetType = UNSET  # by the server, since the setter chose no code
    called_off: bool | UnsetType = UNSET  # it ended before there was a code
    last_call: bool | UnsetType = UNSET  # false once the host has called it off
    setting_ms: int | UnsetType = UNSET
    secret: Code | UnsetType = UNSET
    ending: str | UnsetType = UNSET
    replay: str | UnsetType = UNSET
    day: date | UnsetType = UNSET
    difficulty: str | UnsetType = UNSET
    late: bool | UnsetType = UNSET
    day_number: int | UnsetType = UNSET
    teams: list[TeamView] | UnsetType = UNSET


class NeedView(Struct):
    """What the viewer needs from a match's last round. `games.play.output.needs` has the kinds."""

    kind: str
    amount: int = 0
    seat: int | None = None


class MatchView(Struct):
    round: int
    rounds: int
    over: bool
    winners: tuple[int, ...]
    decided_by: str | UnsetType = UNSET  # "rows", "time" or "leaving", where the points alone do not say
    need: NeedView | UnsetType = UNSET


class State(Struct, tag="state"):
    version: int
    room: RoomView
    you: int | None
    seats: list[SeatView]
    game: GameView | None
    match: MatchView | None
    have_set: tuple[int, ...] | UnsetType = UNSET  # the seats that have set a code in this round
    gathering_ms: int | UnsetType = UNSET  # until a public race starts by itself
    removed: list[RemovedView] | UnsetType = UNSET  # for the owner, who can let them back
    team_scores: list[TeamScoreView] | UnsetType = UNSET  # of the teams that have played since the score was reset


class Row(Struct, tag="row"):
    version: int
    game: int
    seat: int
    row: int
    exact: int | None
    misplaced: int | None
    status: str
    pegs: Guess | UnsetType = UNSET
    shown: Guess | UnsetType = UNSET
    row_ms: int | UnsetType = UNSET
    by: int | UnsetType = UNSET
    turn: int | UnsetType | None = UNSET
    turn_ms: int | UnsetType = UNSET


class Drafted(Struct, tag="draft"):
    game: int
    seat: int | None
    row: int
    pegs: list[int | None]


class RoomChanged(Struct, tag="room"):
    version: int
    room: RoomView


class SeatChanged(Struct, tag="seat"):
    version: int
    seat: SeatView


class BoardChanged(Struct, tag="board"):
    version: int
    game: int
    seat: int
    status: str
    timed_out: bool | UnsetType = UNSET


class Reacted(Struct, tag="reaction"):
    seat: int
    reaction: str


class GroupKept(Struct, tag="group_kept"):
    pass


class Pong(Struct, tag="pong"):
    pass


class Error(Struct, tag="error"):
    code: str
    message: str


Message = State | Row | Drafted | RoomChanged | SeatChanged | BoardChanged | Reacted | GroupKept | Pong | Error


def encode(message: Struct) -> str:
    return msgspec.json.encode(message).decode()
