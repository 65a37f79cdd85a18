"""How the server is doing, for its operator."""

from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from games.models import Connection, Game, Lease, Player

NAMES_SHOWN = 60


class Overview(NamedTuple):
    online: int
    names: list[str]
    watching: int  # sockets of visitors who have no name
    games_today: int
    processes: int
    coach_queue: int
    unscored: int


def overview() -> Overview:
    now = timezone.now()
    alive = Lease.objects.filter(expires_at__gt=now)
    connections = Connection.objects.filter(process__in=alive.values("process"))
    online = Player.objects.filter(pk__in=connections.values("player"))
    # Ids rise with time, so this reads only today's games. An index on their end would mislead SQLite's scoring query.
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    last_before = Game.objects.filter(starts_at__lt=midnight).order_by("-pk").values_list("pk", flat=True).first()
    return Overview(
        online=online.count(),
        names=list(online.order_by("name").values_list("name", flat=True)[:NAMES_SHOWN]),
        watching=connections.filter(player=None).count(),
        games_today=Game.objects.filter(pk__gt=last_before or 0, ended_at__gte=midnight).count(),
        processes=alive.count(),
        coach_queue=alive.aggregate(waiting=Sum("coach_queue", default=0))["waiting"],
        unscored=Game.objects.filter(ended_at__isnull=False, has_figures=False).count(),
    )
