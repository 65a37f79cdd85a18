"""Groups, who is in them, and what their members share."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.db.prepared import first, prepared
from games.limits import INVITATION_LASTS
from games.models import Board, Game, Group, GroupMatch, Invitation, Member, Player, Pupil, Room, Seat
from games.names import sort_key
from games.play.state import PlayerKind, SeatStatus
from games.room_codes import find_group_code
from games.rules import Status

MATCHES_SHOWN = 5


class Waiting(NamedTuple):
    group: Group
    seat: Seat  # of one of those in its room
    others: int


def find_group(typed: str) -> Group | None:
    return first(_with_code(find_group_code(typed) or ""))


def members_of(group: Group) -> list[Member]:
    """Friends in the order in which they joined, and pupils by name."""
    members = _members(group.pk)
    return sorted(members, key=_by_name) if group.is_class else members


def pupils_of(group: Group) -> list[Pupil]:
    pupils = Pupil.objects.filter(member__group=group).select_related("member__player")
    return sorted(pupils, key=lambda pupil: _by_name(pupil.member))


def invitations_for(player: Player | None) -> list[Invitation]:
    return _invitations(player.pk, timezone.now() - INVITATION_LASTS) if player else []


def waiting_in(groups: Collection[Group], viewer: Player) -> list[Waiting]:
    """For each group in whose room someone else is just now."""
    present = _others_present([group.room_id for group in groups], viewer.pk)
    by_group = {group: [seat for seat in present if seat.room_id == group.room_id] for group in groups}
    return [Waiting(group, seats[0], len(seats) - 1) for group, seats in by_group.items() if seats]


def is_lesson_on(group: Group) -> bool:
    """Its teacher is in the room, or a game there is under way."""
    teacher_is_there = Q(owner__away_since=None, owner__isnull=False)
    return Room.objects.filter(teacher_is_there | Q(game__isnull=False, game__ended_at=None), pk=group.room_id).exists()


def shares_daily_code(viewer: Player | None, game: Game) -> bool:
    """Whether they have cracked this daily game's code too, and are in a group on its level with its player."""
    if viewer is None or game.day is None:
        return False
    fellows = Member.objects.fellows_of(viewer.pk).filter(player__boards__game=game, group__level=game.level)
    cracked = Board.objects.filter(player=viewer, status=Status.WON, day=game.day, level=game.level)
    return cracked.exists() and fellows.exists()


@prepared
def latest_matches(group_id: int) -> QuerySet[GroupMatch]:
    return GroupMatch.objects.filter(group=group_id).order_by("-ended_at")[:MATCHES_SHOWN]


@prepared
def champions_of(match_ids: list[int]) -> QuerySet[GroupMatch, Any]:
    return GroupMatch.objects.filter(pk__in=match_ids).values_list("pk", "champions")


@prepared
def _with_code(code: str) -> QuerySet[Group]:
    return Group.objects.filter(code=code).select_related("owner")


@prepared
def _members(group_id: int) -> QuerySet[Member]:
    return Member.objects.current().filter(group=group_id).select_related("player__account").order_by("pk")


@prepared
def _invitations(player_id: int, since: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(player=player_id, sent_at__gt=since).select_related("group__owner__account")


@prepared
def _others_present(room_ids: list[int], viewer_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(room__in=room_ids, status=SeatStatus.SEATED, away_since=None)
    return seats.exclude(player=viewer_id).exclude(player__kind=PlayerKind.BOT).select_related("player")


def _by_name(member: Member) -> str:
    return sort_key(member.name)
