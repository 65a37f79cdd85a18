"""Bringing people to one room without a link: strangers to a public race, and rivals to a rematch."""

from django.db import transaction
from django.utils import timezone

from games import limits
from games.models import Player, Room
from games.play import commands
from games.play.formats import Kind
from games.play.room.public_races import TIME_LIMITS
from games.privacy import Audience
from games.queries import public_races, rivals
from games.queries.names import Names
from games.reasons import Reason
from games.rules import Refused, timing
from games.services.locks import lock_players
from games.services.rooms import create_room
from games.store import quotas, transactions

ROOMS_TRIED = 30  # each try is lost only to a race that starts meanwhile


def race_now(player: Player, level: str) -> str:
    """Returns the room's code."""
    if code := public_races.race_under_way(player, level):
        return code
    quotas.spend(limits.ROOMS_PER_PLAYER, player.pk)
    gathering = Room.objects.filter(level=level, gathers_until__isnull=False).values_list("code", flat=True)
    for _ in range(ROOMS_TRIED):
        if code := gathering.first():
            seat = transactions.execute(code, commands.JoinPublicRace(player.pk)).room.seat_of(player.pk)
            if seat and seat.is_seated:
                return code
        else:
            until = timezone.now() + timing.GATHERING
            room = Room(
                kind=Kind.PUBLIC, level=level, time_limit=TIME_LIMITS[level], gathers_until=until, among_strangers=True
            )
            Room.objects.bulk_create([room], ignore_conflicts=True)  # another process may be making one too
    raise Refused(Reason.UNAVAILABLE)


def rematch(player: Player, rival_id: int) -> str:
    """Whichever of the two asks, and even if both ask at once, it is the same room."""
    raced = rivals.last_game_with(player, rival_id)
    if raced is None:
        raise Refused(Reason.NOT_A_RIVAL)
    invite = commands.Invite(player.pk, rival_id)
    with transaction.atomic():
        lock_players(player, Player(pk=rival_id))
        code = rivals.rematch_room(player, rival_id, raced)
        if code is None:
            among_strangers = Names(player).audience_for(rival_id) != Audience.ACQUAINTANCES
            code = create_room(player, raced.level, raced.custom, among_strangers=among_strangers)
            return transactions.execute(code, invite).room.code
    return transactions.execute(code, invite).room.code
