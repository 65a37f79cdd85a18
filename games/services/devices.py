"""What follows when a browser stops being a player's."""

from django.db.models import F, Q
from django.utils import timezone

from games.limits import HOST_AWAY
from games.models import Player
from games.play import commands
from games.play.formats import kinds_with
from games.play.state import SeatStatus
from games.store import transactions


def recheck_sockets(player: Player) -> None:
    """Make a player's sockets prove their session again. Those that cannot are closed."""
    for code in sorted(set(player.connections.values_list("room__code", flat=True))):
        transactions.execute_batch([transactions.Request(code, commands.Recheck(player.pk))])


def hand_over(player: Player, *, gives_up_seat: bool = False) -> None:
    """No game waits for them, and a link that this browser's history has no longer makes anyone them."""
    Player.objects.filter(pk=player.pk).update(device_links=F("device_links") + 1)
    seats = player.seats.filter(status=SeatStatus.SEATED, room__kind__in=kinds_with("hosted"))
    if not gives_up_seat:
        seats = seats.filter(Q(away_since=None) | Q(away_since__gt=timezone.now() - HOST_AWAY))
    step_away = commands.StepAway(player.pk, gives_up_seat)
    for code in seats.values_list("room__code", flat=True):
        transactions.execute_batch([transactions.Request(code, step_away)])
    recheck_sockets(player)


def use_device_link(guest: Player, number: int) -> bool:
    """Whether it still worked."""
    return Player.objects.filter(pk=guest.pk, device_links=number).update(device_links=number + 1) > 0
