"""Starting a game, and giving out its boards."""

import logging
import secrets
from datetime import timedelta

from games import limits
from games.models import Board, DailySecret, Game, Room, Seat
from games.rules import LEVELS, Refused, draw_secret, timing, write_pegs
from games.services import endings, quotas
from games.services.edit import RoomEdit

logger = logging.getLogger(__name__)


def may_start(edit: RoomEdit) -> bool:
    """Not while a game runs, so two presses start one. A challenge, or a day's code, is played once."""
    room = edit.room
    if edit.running_game and not endings.end_if_due(edit, edit.running_game):
        return False
    return edit.game is None or not (room.kind == Room.Kind.CHALLENGE or edit.game.day == edit.now.date())


def start_game(edit: RoomEdit, starter: Seat) -> None:
    room = edit.room
    # Someone long gone would hold up the end of the race. They get a board if they come back.
    seated = edit.seated()
    seats = [seat for seat in seated if not seat.watching]
    gone = [seat for seat in seats if seat != starter and _is_long_gone(edit, seat)]
    present = [seat for seat in seats if seat not in gone]
    if not present:
        raise Refused("no_players")
    quotas.spend(limits.GAMES_PER_PLAYER, starter.player_id)

    game = _new_game(edit)
    game.save()
    Board.objects.bulk_create(_new_board(game, seat) for seat in present)
    for seat in seated:
        if seat.ready or seat.owed_board or seat in gone:
            seat.ready, seat.owed_board = False, seat in gone
            seat.save(update_fields=["ready", "owed_board"])
    edit.set(game=game)
    edit.tell_everything()
    logger.info("Room %s: game %d starts, on %s with %d boards", room.code, game.number, game.level, len(present))


def deal_in(edit: RoomEdit, seat: Seat) -> None:
    """Give a returning player the board that they missed."""
    seat.owed_board = False
    seat.save(update_fields=["owed_board"])
    if edit.running_game and not seat.watching:
        Board.objects.create(game=edit.running_game, seat=seat, player_id=seat.player_id)
        edit.tell_everything()


def _new_game(edit: RoomEdit) -> Game:
    room = edit.room
    game = Game(
        room=room,
        number=room.game.number + 1 if room.game else 1,
        kind=room.kind,
        level=room.level,
        mode=room.mode,
        hide_hints=room.hide_hints,
        secret=write_pegs(draw_secret(LEVELS[room.level])),
        starts_at=edit.now,
    )
    if room.is_race:
        game.starts_at += timing.COUNTDOWN
        game.time_limit_at = game.starts_at + timedelta(seconds=room.time_limit) if room.time_limit else None
        game.due_at = timing.deadline(last_row_at=game.starts_at, cracked=False, time_limit_at=game.time_limit_at)
    elif room.kind == Room.Kind.DAILY:
        game.day = edit.now.date()
        daily, _ = DailySecret.objects.get_or_create(day=game.day, level=game.level, defaults={"secret": game.secret})
        game.secret = daily.secret
        # It ends with its day, because everyone's replays show the secret from then on.
        game.due_at = game.time_limit_at = timing.end_of(game.day)
    elif room.challenge:
        game.secret = room.challenge.board.game.secret
    return game


def _new_board(game: Game, seat: Seat) -> Board:
    board = Board(game=game, seat=seat, player=seat.player)
    if seat.player.is_bot:
        board.ranked, board.seed = False, secrets.randbits(63)
        board.move_due_at = game.starts_at + timedelta(seconds=game.rules.pegs + secrets.randbelow(4))
    return board


def _is_long_gone(edit: RoomEdit, seat: Seat) -> bool:
    return seat.away_since is not None and edit.now - seat.away_since >= limits.HOST_AWAY
