"""Who is in public races just now."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from games.models import Board, Game, Player, Room, Seat
from games.play.formats import Kind
from games.play.state import PlayerKind, SeatStatus
from games.rules import LEVELS, Status, timing


class Crowd(NamedTuple):
    """People only, without the one who asks."""

    waiting: int
    racing: int


def crowds(viewer: Player | None) -> dict[str, Crowd]:
    gathering = Room.objects.filter(gathers_until__gt=timezone.now())
    present = Q(away_since=None) | Q(away_since=F("seated_at"), seated_at__gt=timezone.now() - timing.ON_THE_WAY)
    seats = Seat.objects.filter(present, room__in=gathering, status=SeatStatus.SEATED).exclude(player=viewer)
    waiting = Counter(dict(seats.values_list("room__level").annotate(Count("pk"))))
    boards = _open_boards().filter(seat__away_since=None).exclude(player__kind=PlayerKind.BOT).exclude(player=viewer)
    racing = Counter(dict(boards.values_list("level").annotate(Count("pk"))))
    return {level: Crowd(waiting[level], racing[level]) for level in LEVELS}


def race_under_way(player: Player, level: str) -> str | None:
    """The code of a room where their board is still open."""
    boards = _open_boards().filter(player=player, level=level)
    return boards.values_list("game__room__code", flat=True).first()


def _open_boards() -> QuerySet[Board]:
    running = Game.objects.filter(kind=Kind.PUBLIC, due_at__gt=timezone.now())
    return Board.objects.filter(game__in=running, status=Status.PLAYING)
