"""Groups, who is in them, and who may see their games."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.models import Board, Game, Group, Member, Player, Room, Seat
from games.names import name_key, without_accents
from games.play.formats import Kind
from games.play.state import PlayerKind, SeatStatus
from games.room_codes import find_group_code
from games.rules import Status


class Waiting(NamedTuple):
    group: Group
    player: Player  # one of those in its room
    others: int


def find_group(typed: str) -> Group | None:
    return Group.objects.filter(code=find_group_code(typed) or "").first()


def groups_of(player_id: int) -> QuerySet[Group]:
    joined = Member.objects.filter(player=player_id, left_on=None).values("group")
    return Group.objects.filter(Q(pk__in=joined) | Q(owner=player_id)).order_by("pk")


def includes(group_id: int, player_id: int) -> bool:
    return groups_of(player_id).filter(pk=group_id).exists()


def members_of(group: Group) -> list[Member]:
    """Friends in the order in which they joined, and pupils by name."""
    members = list(group.members.filter(left_on=None).select_related("player__account").order_by("pk"))
    if group.is_class:
        members.sort(key=lambda member: without_accents(name_key(member.player.name)))
    return members


def fellows_among(player_id: int, others: Collection[int]) -> QuerySet[Member, int]:
    fellows = Member.objects.filter(player__in=others, left_on=None, group__in=groups_of(player_id).values("pk"))
    return fellows.values_list("player", flat=True)


def room_of(group: Group) -> Room:
    return group.rooms.get(kind=Kind.RACE)


def waiting_in(groups: Collection[Group], viewer: Player) -> list[Waiting]:
    """For each group in whose room someone else is just now."""
    seats = Seat.objects.filter(room__group__in=groups, room__kind=Kind.RACE, status=SeatStatus.SEATED, away_since=None)
    people = seats.exclude(player=viewer).exclude(player__kind=PlayerKind.BOT).select_related("room", "player__account")
    present = list(people.order_by("pk"))
    by_group = {group: [seat.player for seat in present if seat.room.group_id == group.pk] for group in groups}
    return [Waiting(group, players[0], len(players) - 1) for group, players in by_group.items() if players]


def is_lesson_on(group: Group) -> bool:
    """Its teacher is in the room, or a game there is under way."""
    teacher_is_there = Q(owner__away_since=None, owner__isnull=False)
    return group.rooms.filter(teacher_is_there | Q(game__isnull=False, game__ended_at=None), kind=Kind.RACE).exists()


def may_see_game(slug: str, viewer: Player | None) -> bool:
    """A group's games are for its people and for whoever played them. A pupil sees no others."""
    group_id = Game.objects.filter(slug=slug).values_list("room__group", flat=True).first()
    if viewer is None or group_id is None:
        return group_id is None and not (viewer and viewer.is_pupil)
    return includes(group_id, viewer.pk) or viewer.boards.filter(game__slug=slug).exists()


def shares_daily_code(viewer: Player | None, game: Game) -> bool:
    """Whether they have cracked this daily game's code too, and are in a group on its level with its player."""
    if viewer is None or game.day is None:
        return False
    if not Board.objects.filter(player=viewer, status=Status.WON, game__day=game.day, game__level=game.level).exists():
        return False
    return fellows_among(viewer.pk, game.boards.values("player")).filter(group__level=game.level).exists()  # type: ignore[arg-type]
