"""What a client may send."""

from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games import limits
from games.reasons import Reason
from games.rules import Mode, Refused

Id = Annotated[int, Meta(ge=0, lt=2**62)]
LevelKey = Literal["starter", "classic", "custom", "easy", "intermediate", "hard", "extreme"]
Reaction = Literal["hello", "good_luck", "nice", "close", "thinking", "good_game"]


class Start(Struct, tag="start"):
    pass


class Guess(Struct, tag="guess"):
    game: Id
    row: int
    pegs: list[int | None]


class Draft(Struct, tag="draft"):
    game: Id
    row: int
    pegs: list[int | None]


class LastCall(Struct, tag="last_call"):
    game: Id
    on: bool = True


class Resign(Struct, tag="resign"):
    game: Id


class End(Struct, tag="end"):
    game: Id


class Sync(Struct, tag="sync"):
    pass


class Ping(Struct, tag="ping"):
    pass


class Rules(Struct):
    pegs: int
    colours: int
    rows: int
    max_repeats: int


class Configure(Struct, tag="configure"):
    """A setting that is left out stays as it is."""

    level: LevelKey | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    time_limit: Annotated[int, Meta(ge=1, le=86_400)] | UnsetType | None = UNSET
    hide_hints: bool | UnsetType = UNSET
    just_for_fun: bool | UnsetType = UNSET
    automatic_last_call: bool | UnsetType = UNSET
    rules: Rules | UnsetType = UNSET
    secret_by: Literal["server", "host", "turns"] | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=1, le=limits.ROUNDS)] | UnsetType | None = UNSET
    teams: int | UnsetType | None = UNSET


class SetTeam(Struct, tag="set_team"):
    seat: Id
    team: int


class ShuffleTeams(Struct, tag="shuffle_teams"):
    pass


class HeadStart(Struct, tag="head_start"):
    seat: Id
    pegs: int


class SetSecret(Struct, tag="set_secret"):
    game: Id
    pegs: list[int | None]


class ResetScore(Struct, tag="reset_score"):
    pass


class Lock(Struct, tag="lock"):
    locked: bool


class SetTitle(Struct, tag="set_title"):
    title: str


class Mute(Struct, tag="mute"):
    muted: bool


class Remove(Struct, tag="remove"):
    seat: Id


class Readmit(Struct, tag="readmit"):
    seat: Id


class HandOver(Struct, tag="hand_over"):
    seat: Id


class AddBot(Struct, tag="add_bot"):
    strength: Literal["casual", "steady", "expert"]


class Ready(Struct, tag="ready"):
    ready: bool


class Learn(Struct, tag="learn"):
    learning: bool


class Watch(Struct, tag="watch"):
    watching: bool


class Rename(Struct, tag="rename"):
    name: str


class Leave(Struct, tag="leave"):
    pass


class React(Struct, tag="react"):
    reaction: Reaction


BetweenGames = Configure | SetTeam | ShuffleTeams | HeadStart | ResetScore | AddBot
HostCommand = BetweenGames | Start | End | Lock | SetTitle | Mute | Remove | Readmit | HandOver
SeatCommand = Resign | LastCall | SetSecret | Ready | Learn | Watch | Rename | Leave | React
Command = HostCommand | SeatCommand
Message = Guess | Draft | Sync | Ping | Command

_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


class Malformed(Refused):
    def __init__(self, detail: str) -> None:
        super().__init__(Reason.BAD_MESSAGE)
        self.detail = detail


def parse(text: str | None) -> Message:
    """Read one frame, where `None` stands for a binary one."""
    if text is None:
        raise Malformed("Send text frames")
    frame = text.encode()
    if len(frame) > limits.MESSAGE_BYTES:
        raise Malformed(f"A message can have up to {limits.MESSAGE_BYTES} bytes")
    if frame.count(b"[") + frame.count(b"{") > limits.MESSAGE_BRACKETS:
        raise Malformed(f"A message can have up to {limits.MESSAGE_BRACKETS} arrays and objects")
    try:
        return _decoder.decode(frame)
    except msgspec.DecodeError as error:
        raise Malformed(str(error)[:200]) from error
