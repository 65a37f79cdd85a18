"""Starting a game, and giving out its boards."""

from datetime import timedelta
from random import Random

from games import limits
from games.play.edit import Edit
from games.play.events import GameChanged
from games.play.formats import Attempts
from games.play.sources import SOURCES
from games.play.state import Board, Game, Seat
from games.reasons import Reason
from games.rules import LEVELS, Refused, draw_secret, timing


def draw_slug(chance: Random) -> str:
    return "".join(chance.choices("abcdefghijkmnpqrstuvwxyz23456789", k=14))


def may_start(edit: Edit) -> bool:
    """Not while a game runs, so two presses start one."""
    game, attempts = edit.room.game, edit.room.format.attempts
    if game is None:
        return True
    if not game.is_over or attempts == Attempts.ONE:
        return False
    return attempts == Attempts.ANY or game.day is None or game.day < edit.world.today()


def start_game(edit: Edit, starter: Seat) -> None:
    # Someone long gone would hold up the end of the race. They get a board if they come back.
    seated = edit.room.seated()
    playing = [seat for seat in seated if not seat.watching]
    gone = {seat.id for seat in playing if seat.id != starter.id and _is_long_gone(edit, seat)}
    present = [seat for seat in playing if seat.id not in gone]
    if not present:
        raise Refused(Reason.NO_PLAYERS)
    edit.world.spend(limits.GAMES_PER_PLAYER, starter.player.id)

    edit.record(GameChanged(_new_game(edit)))
    _deal(edit, present)
    for seat in seated:
        edit.set_seat(seat, ready=False, owed_board=seat.id in gone)
    if edit.room.format.timed:
        _set_the_clock(edit)
    SOURCES[edit.room.format.source](edit)
    edit.tell_everything()


def deal_in(edit: Edit, seat: Seat) -> None:
    """Give a returning player the board that they missed."""
    edit.set_seat(seat, owed_board=False)
    if edit.room.running_game and not seat.watching:
        _deal(edit, [seat])
        edit.tell_everything()


def unrank(edit: Edit) -> None:
    if game := edit.room.running_game:
        for board in game.boards.values():
            edit.set_board(board, ranked=False)


def _new_game(edit: Edit) -> Game:
    room, chance = edit.room, edit.world.chance
    [game_id] = edit.world.new_ids("game", 1)
    return Game(
        id=game_id,
        number=room.game.number + 1 if room.game else 1,
        slug=draw_slug(chance),
        kind=room.kind,
        level=room.settings.level,
        mode=room.settings.mode,
        hide_hints=room.settings.hide_hints,
        secret=draw_secret(LEVELS[room.settings.level], chance),
        starts_at=edit.now + timing.COUNTDOWN if room.format.timed else edit.now,
    )


def _set_the_clock(edit: Edit) -> None:
    starts_at, seconds = edit.game.starts_at, edit.room.settings.time_limit
    limit_at = starts_at + timedelta(seconds=seconds) if seconds else None
    due_at = timing.deadline(last_row_at=starts_at, cracked=False, time_limit_at=limit_at)
    edit.set_game(time_limit_at=limit_at, due_at=due_at)


def _deal(edit: Edit, seats: list[Seat]) -> None:
    game, chance = edit.game, edit.world.chance
    for board_id, seat in zip(edit.world.new_ids("board", len(seats)), seats, strict=True):
        board = Board(board_id, seat.id, seat.player)
        if seat.player.is_person:
            edit.set_board(board)
        else:
            first_move_at = game.starts_at + timedelta(seconds=game.rules.pegs + chance.randrange(4))
            edit.set_board(board, ranked=False, seed=chance.getrandbits(63), move_due_at=first_move_at)


def _is_long_gone(edit: Edit, seat: Seat) -> bool:
    return seat.away_since is not None and edit.now - seat.away_since >= limits.HOST_AWAY
