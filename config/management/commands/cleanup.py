from typing import Any

from django.core.management import BaseCommand

from games.services.housekeeping import tidy


class Command(BaseCommand):
    help = "Remove empty rooms, expired sessions and guests who never played. Servers do this hourly."

    def handle(self, *args: Any, **options: Any) -> None:
        removed = tidy()
        self.stdout.write(f"Removed {removed.rooms} rooms, {removed.guests} guests and {removed.sessions} sessions.")
