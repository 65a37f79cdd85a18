"""Keeping a group's list of matches."""

from django.utils import timezone

from games.models import Group, GroupMatch
from games.play.state import Room


def record_match(room: Room) -> None:
    """The one that is over in this room: for its group, or as the first of a group that was kept from it."""
    if not (room.champions and room.settings.rounds):
        return
    kept = Group.objects.filter(kept_from=room.id, matches=None).values_list("pk", flat=True)
    if group_id := room.group or kept.first():
        ended_at = (room.game and room.game.ended_at) or timezone.now()
        match = GroupMatch.objects.create(group_id=group_id, ended_at=ended_at, rounds=room.settings.rounds)
        match.champions.set(seat.player.id for seat in room.champions)
