"""Removing what nobody will miss. A finished game, any row, a group and its members are never touched."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import limits
from games.models import (
    Board,
    Challenge,
    Connection,
    Game,
    Group,
    Invitation,
    Lease,
    Member,
    Player,
    Room,
    Seat,
    Tally,
    Training,
    WrongKey,
)
from games.play import commands
from games.play.state import PlayerKind
from games.store import closing, transactions

UNUSED_FOR = timedelta(days=30)


class Removed(NamedTuple):
    rooms: int
    guests: int
    sessions: int


def tidy() -> Removed:
    """Each removal is a short transaction of its own that checks again, so people can play meanwhile."""
    now = timezone.now()
    Tally.objects.filter(resets_at__lt=now).delete()
    Lease.objects.filter(expires_at__lt=now).delete()
    WrongKey.objects.filter(tried_at__lt=now - limits.WRONG_KEYS_PER_PUPIL_LAST).delete()
    Invitation.objects.filter(sent_at__lt=now - limits.INVITATION_LASTS).delete()
    close_what_is_over()
    sessions, _ = Session.objects.filter(expire_date__lt=now).delete()
    since = now - UNUSED_FOR
    rooms = sum(_remove_room(code, since) for code in _empty_rooms(since).values_list("code", flat=True))
    guests = sum(_remove_guest(guest, since) for guest in _idle_guests(since))
    return Removed(rooms, guests, sessions)


def close_what_is_over() -> None:
    closing.close_weeks_of(Group.objects.all())
    closing.close_months()
    expired = (timezone.now() - limits.BACKUPS_KEPT_FOR).timestamp()
    for backup in settings.BACKUPS_DIR.glob("*.sqlite3*"):
        with suppress(FileNotFoundError):  # another process came first
            if backup.name.startswith(("before-", "damaged-")) and backup.stat().st_mtime < expired:
                backup.unlink()


def _seats_used(since: datetime) -> QuerySet[Seat]:
    return Seat.objects.exclude(player__kind=PlayerKind.BOT).filter(Q(away_since=None) | Q(away_since__gte=since))


def _empty_rooms(since: datetime) -> QuerySet[Room]:
    played = Game.objects.filter(Q(ended_at__isnull=False) | Q(boards__row_count__gt=0), room=OuterRef("pk"))
    return Room.objects.filter(
        ~Exists(played),
        ~Exists(_seats_used(since).filter(room=OuterRef("pk"))),
        ~Exists(Connection.objects.filter(room=OuterRef("pk"))),
        group=None,
        kept_as=None,
        created_at__lt=since,
    )


def _idle_guests(since: datetime) -> QuerySet[Player]:
    return Player.objects.filter(
        ~Exists(Board.objects.filter(player=OuterRef("pk"))),
        ~Exists(Board.objects.filter(seat__player=OuterRef("pk"))),
        ~Exists(Game.objects.filter(setter__player=OuterRef("pk"))),
        ~Exists(Challenge.objects.filter(maker=OuterRef("pk"))),
        ~Exists(_seats_used(since).filter(player=OuterRef("pk"))),
        ~Exists(Connection.objects.filter(player=OuterRef("pk"))),
        ~Exists(Player.objects.filter(merged_into=OuterRef("pk"))),
        ~Exists(Member.objects.current().filter(player=OuterRef("pk"))),
        ~Exists(Training.objects.filter(player=OuterRef("pk"), answered__gt=0)),
        kind=PlayerKind.GUEST,
        merged_into=None,
        created_at__lt=since,
    )


def _remove_room(code: str, since: datetime) -> bool:
    return transactions.delete_room(code, _empty_rooms(since).filter(code=code).exists)


def _remove_guest(guest: Player, since: datetime) -> bool:
    still_idle = _idle_guests(since).filter(pk=guest.pk)
    if still_idle.exists():
        transactions.execute_in_rooms_of(guest.pk, commands.Forget(guest.pk, since))
    with transaction.atomic():
        seatless = still_idle.filter(~Exists(Seat.objects.filter(player=OuterRef("pk"))))
        return seatless.select_for_update().delete()[0] > 0
