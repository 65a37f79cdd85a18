"""Groups, who is in them, and what their members share."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from games.models import Board, Game, Group, Invitation, Member, Player, Pupil, Room, Seat
from games.names import sort_key
from games.play.state import PlayerKind, SeatStatus
from games.room_codes import find_group_code
from games.rules import Status


class Waiting(NamedTuple):
    group: Group
    seat: Seat  # of one of those in its room
    others: int


def find_group(typed: str) -> Group | None:
    return Group.objects.filter(code=find_group_code(typed) or "").select_related("owner").first()


def members_of(group: Group) -> list[Member]:
    """Friends in the order in which they joined, and pupils by name."""
    members = list(group.members.current().select_related("player__account").order_by("pk"))
    return sorted(members, key=_by_name) if group.is_class else members


def pupils_of(group: Group) -> list[Pupil]:
    pupils = Pupil.objects.filter(member__group=group).select_related("member__player")
    return sorted(pupils, key=lambda pupil: _by_name(pupil.member))


def invitations_for(player: Player | None) -> list[Invitation]:
    return list(player.invitations.open().select_related("group__owner__account")) if player else []


def waiting_in(groups: Collection[Group], viewer: Player) -> list[Waiting]:
    """For each group in whose room someone else is just now."""
    seats = Seat.objects.filter(room__in=[group.room_id for group in groups], status=SeatStatus.SEATED, away_since=None)
    present = list(seats.exclude(player=viewer).exclude(player__kind=PlayerKind.BOT).select_related("player"))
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


def _by_name(member: Member) -> str:
    return sort_key(member.name)
