from typing import Any

from django.core.management import BaseCommand

from games.models import Player
from games.play.state import PlayerKind
from games.services import scoring
from games.store import records

PLAYERS_PER_TRANSACTION = 100  # short transactions, so that this can run while people play


class Command(BaseCommand):
    help = "Score the games that still wait for it, and make the leaderboards' summary rows again."

    def handle(self, *args: Any, **options: Any) -> None:
        scoring.score_all()
        ids = list(Player.objects.exclude(kind=PlayerKind.DELETED).order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(ids), PLAYERS_PER_TRANSACTION):
            records.rebuild(ids[start : start + PLAYERS_PER_TRANSACTION])
        self.stdout.write(f"Rebuilt the records of {len(ids)} players.")
