"""Where a guest and the player that they are merged into each have a board for one code.

docs/rules.md has the rules, under "Logging in keeps every game".
"""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Board, Player
from games.play import commands
from games.play.formats import kinds_with
from games.play.state import Unranked
from games.rules import Status
from games.store import history


def rooms_to_settle(guest: Player, player: Player) -> set[str]:
    return set(_met_by(guest, player).values_list("game__room__code", flat=True))


def settle(guest: Player, player: Player) -> None:
    for boards in (_met_by(guest, player), guest.boards):  # resigning before any row must cost the other nothing
        boards.filter(day__isnull=False, row_count=0, status=Status.RESIGNED).update(status=Status.UNFINISHED)
    for own in _met_by(guest, player).select_related("game__room"):
        for guests in guest.boards.filter(_same_code_as(own)).select_related("game__room"):
            own.refresh_from_db(fields=["status"])
            if own.game_id == guests.game_id:
                _settle_race(guests, own)
            elif own.day:
                _settle_daily_code(guests, own)
            else:
                _settle_open_solo_games(guests, own)


def _settle_race(guests: Board, own: Board) -> None:
    """The room itself lets a board with no row give way, and takes the guest's out of play."""
    if guests.row_count and own.row_count:
        _mark_second(guests, own)
        if guests.is_won:
            _stop(own)


def _settle_daily_code(guests: Board, own: Board) -> None:
    if not (guests.row_count and own.row_count):
        _give_way(guests, own)
        return
    first, second = _mark_second(guests, own)
    if second.unranked == Unranked.SHARED_BROWSER:  # the someone else has turned out to be themselves
        Board.objects.filter(pk=second.pk).update(unranked=Unranked.MERGED if second == guests else "")
    if second.is_won:
        _stop(first)
    elif first.is_won or first.is_playing:
        _stop(second)


def _settle_open_solo_games(guests: Board, own: Board) -> None:
    """With two ranked ones open, a bad one could be left for ever."""
    if not (guests.unranked or own.unranked):
        _give_way(guests, own)


def _give_way(guests: Board, own: Board) -> None:
    """Of two boards with no row the guest's stays, since that is the page that they came from."""
    if own.row_count:
        _stop(guests)
    elif guests.row_count or guests.is_playing:
        _stop(own)


def _mark_second(*boards: Board) -> list[Board]:
    in_order = sorted(boards, key=_first_row_at)
    Board.objects.filter(pk=in_order[-1].pk).update(second_attempt=True)
    return in_order


def _first_row_at(board: Board) -> datetime:
    return board.game.starts_at + timedelta(milliseconds=board.rows.get(number=1).time_ms)


def _stop(board: Board) -> None:
    if board.is_playing:
        history.ask({board.game.room.code: commands.CutShort(board.pk)})


def _met_by(guest: Player, player: Player) -> QuerySet[Board]:
    """The player's boards for which the guest has one too."""
    guests = guest.boards.all()
    same_daily_code = Exists(guests.filter(day=OuterRef("day"), level=OuterRef("level")))
    open_solo = Q(kind__in=kinds_with("averaged"), place=None)
    both_open = open_solo & Q(level__in=guests.filter(open_solo).values("level"))
    return player.boards.filter(Q(game__in=guests.values("game")) | Q(same_daily_code) | both_open)


def _same_code_as(own: Board) -> Q:
    if own.day:
        return Q(day=own.day, level=own.level)
    return Q(kind=own.kind, level=own.level, place=None) if own.game.format.averaged else Q(game=own.game_id)
