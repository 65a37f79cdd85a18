import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from config.backups import back_up


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, default=Path(), help="a new file, or a folder for one")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This server uses PostgreSQL. Back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no database at {database}. Check CODEBREAKER_DATA_DIR.")
        if path.is_dir():
            path /= f"codebreaker-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        if path.exists():
            raise CommandError(f"Cannot create {path} (File exists). Choose another name.")
        try:
            back_up(path)
        except OSError as error:
            raise CommandError(f"Cannot create {path} ({error.strerror}). Choose another name.") from None
        except sqlite3.Error as error:
            raise CommandError(f"The backup failed ({error}).") from None
        self.stdout.write(f"Backed up to {path}")
