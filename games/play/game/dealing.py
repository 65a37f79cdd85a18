"""Starting a game, and giving out its boards."""

from collections.abc import Container
from datetime import date, timedelta
from random import Random
from zoneinfo import ZoneInfo

from games import limits
from games.play.edit import Edit
from games.play.formats import Attempts
from games.play.game import team_boards
from games.play.game.secret_sources import SOURCES
from games.play.room import matches, teams
from games.play.state import Board, Game, Seat, Unranked
from games.reasons import Reason
from games.rules import Refused, draw_secret, timing
from games.rules.head_start import draw_head_start


def draw_slug(chance: Random) -> str:
    return "".join(chance.choices("abcdefghijkmnpqrstuvwxyz23456789", k=14))


def start_refusal(edit: Edit, starter: Seat, day: date | None = None) -> Reason | None:
    """Why this room cannot have another game, if it cannot."""
    room, attempts = edit.room, edit.room.format.attempts
    # A merge can leave a player with two solo rooms, and a bad game must not be left open in one for ever.
    if room.format.averaged and edit.world.has_open_solo_game(starter.player.id, room.settings.level):
        return Reason.OTHER_GAME_OPEN
    if attempts == Attempts.ONE_A_DAY:
        has_played = edit.world.has_attempted(starter.player.id, room.settings.level, day or _today(edit))
    else:
        has_played = attempts == Attempts.ONE and room.game is not None
    return Reason.PLAYED_ALREADY if has_played else None


def start_game(edit: Edit, starter: Seat, day: date | None = None) -> None:
    setter = matches.next_setter(edit, starter)
    playing = [seat for seat in edit.room.playing() if not (setter and seat.id == setter.id)]
    # Someone long gone would hold up the end of the race. They get a board if they come back.
    gone = {seat.id for seat in playing if seat.id != starter.id and _is_long_gone(edit, seat)}
    if len(gone) == len(playing):
        raise Refused(Reason.NO_PLAYERS)
    teams.check_they_can_play(edit.room)
    edit.world.spend(limits.GAMES_PER_PLAYER, starter.player.id)
    deal_game(edit, playing, gone, setter, day)


def deal_game(
    edit: Edit, playing: list[Seat], gone: Container[int] = (), setter: Seat | None = None, day: date | None = None
) -> None:
    edit.begin_game(_new_game(edit, setter, day))
    _deal(edit, [seat for seat in playing if seat.id not in gone])
    for seat in edit.room.seated():
        edit.set_seat(seat, ready=False, learning=False, owed_board=seat.id in gone)
    if setter and setter.player.is_person:
        edit.set_game(setting_until=edit.now + timing.SETTING, due_at=edit.now + timing.SETTING)
        edit.tell_everything()
    else:
        begin_play(edit)


def begin_play(edit: Edit) -> None:
    """Once the boards are dealt and nobody is choosing the secret."""
    if edit.room.format.timed:
        _set_the_clock(edit)
    for board in edit.game.boards.values():
        _open(edit, board)
    SOURCES[edit.room.format.source](edit)
    edit.tell_everything()


def deal_in(edit: Edit, seat: Seat, device: str = "") -> None:
    """Give a board to someone who was not there at the start."""
    edit.set_seat(seat, owed_board=False)
    game = edit.room.running_game
    if game is None or seat.watching or seat.id == game.setter or game.board_of(seat.player.id):
        return
    if game.in_teams:
        if (team := team_boards.team_for_a_latecomer(edit.room, game, seat, device)) is None:
            return
        seat = edit.set_seat(seat, team=team)
    [board] = _deal(edit, [seat])
    team_boards.catch_up(edit, board)
    if not edit.game.is_being_set:
        _open(edit, board)
    edit.tell_everything()


def unrank(edit: Edit, reason: str) -> None:
    """Of a game for one."""
    for board in edit.game.boards.values():
        if board.player.is_person:
            edit.set_board(board, unranked=reason)


def _new_game(edit: Edit, setter: Seat | None, day: date | None) -> Game:
    room, settings, chance = edit.room, edit.room.settings, edit.world.chance
    [game_id] = edit.world.new_ids("game", 1)
    return Game(
        id=game_id,
        number=room.game.number + 1 if room.game else 1,
        slug=draw_slug(chance),
        kind=room.kind,
        level=settings.level,
        custom=settings.custom,
        mode=settings.mode,
        hide_hints=settings.hide_hints,
        secret=draw_secret(settings.rules, chance),
        starts_at=edit.now,
        day=(day or _today(edit)) if room.format.attempts == Attempts.ONE_A_DAY else None,
        setter=setter.id if setter else None,
        unranked=settings.unranked,
        in_group=room.group is not None,
    )


def _set_the_clock(edit: Edit) -> None:
    starts_at, seconds = edit.now + timing.COUNTDOWN, edit.room.settings.time_limit
    limit_at = starts_at + timedelta(seconds=seconds) if seconds else None
    due_at = timing.deadline(last_row_at=starts_at, cracked=False, time_limit_at=limit_at)
    edit.set_game(setting_until=None, starts_at=starts_at, time_limit_at=limit_at, due_at=due_at)


def _deal(edit: Edit, seats: list[Seat]) -> list[Board]:
    boards = []
    for board_id, seat in zip(edit.world.new_ids("board", len(seats)), seats, strict=True):
        seed = 0 if seat.player.is_person else edit.world.chance.getrandbits(63)
        boards.append(edit.set_board(edit.game.new_board(board_id, seat.id, seat.player), seed=seed, team=seat.team))
        if seat.team is not None:
            team_boards.note_devices(edit, boards[-1])
    return boards


def _open(edit: Edit, board: Board) -> None:
    game, chance = edit.game, edit.world.chance
    if not board.is_playing:
        return
    if pegs := edit.room.seats[board.seat].head_start:
        edit.set_board(board, given=draw_head_start(game.secret, pegs, chance), unranked=Unranked.HEAD_START)
    if not board.player.is_person:
        edit.set_board(board, move_due_at=game.starts_at + timedelta(seconds=game.rules.pegs + chance.randrange(4)))


def _is_long_gone(edit: Edit, seat: Seat) -> bool:
    return seat.away_since is not None and edit.now - seat.away_since >= limits.HOST_AWAY


def _today(edit: Edit) -> date:
    return edit.now.astimezone(ZoneInfo(edit.room.settings.zone)).date()
