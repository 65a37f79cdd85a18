import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.utils import timezone

from config.environment import sqlite_database
from config.server.startup import claimed_database
from games.limits import BACKUPS_KEPT_FOR
from games.models import Lease, Player

SOURCE = "backup"


class Command(BaseCommand):
    requires_system_checks = ()  # they would open a database that may be damaged
    help = "Load a backup into the configured database: the embedded one or, with DATABASE_URL, PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what the database holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        with TemporaryDirectory() as folder:
            copy = Path(folder) / "backup.sqlite3"  # migrated in place of the backup, which stays as it is
            _copy_backup(path, copy)
            connections.settings[SOURCE] = connections.configure_settings({"default": sqlite_database(copy)})["default"]
            with closing(connections[SOURCE]), claimed_database(alone=True, first=self._set_aside if replace else None):
                if Player.objects.exists() and not replace:
                    raise CommandError("The database already has players. Add --replace to discard them.")
                call_command("migrate", database=SOURCE, interactive=False, verbosity=0)
                Lease.objects.using(SOURCE).all().delete()
                (_load_sqlite if connection.vendor == "sqlite" else _load_postgresql)()
        self.stdout.write(f"Restored {path}")

    def _set_aside(self, database: Path) -> None:
        """Only a damaged file, from which someone may yet save something."""
        if not database.exists() or _is_sound(database):
            return
        aside = settings.BACKUPS_DIR / f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        aside.parent.mkdir(mode=0o700, exist_ok=True)
        for part in database.parent.glob(f"{database.name}*"):
            part.rename(
                aside.with_name(part.name.replace(database.name, aside.name))
            ).touch()  # its expiry counts from now
        self.stdout.write(f"The database was damaged. It is kept as {aside} for {BACKUPS_KEPT_FOR.days} days.")


def _is_sound(database: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as source:
        return bool(source.execute("PRAGMA quick_check").fetchone() == ("ok",))
    return False


def _copy_backup(path: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as source:
            source.execute("SELECT 1 FROM games_game")
            source.execute("VACUUM INTO ?", [str(copy)])  # reads every page, so damage shows here
    except sqlite3.Error as error:
        raise CommandError(f"{path} is not a Codebreaker backup ({error}).") from None


def _load_sqlite() -> None:
    connection.ensure_connection()
    connections[SOURCE].connection.backup(connection.connection)


@transaction.atomic
def _load_postgresql() -> None:
    # Not dumpdata and loaddata: they cut times to milliseconds, and save row by row.
    models = apps.get_models(include_auto_created=True)
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {', '.join(quote(model._meta.db_table) for model in models)}")
        for model in models:
            fields = model._meta.concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
            with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
                database = connections["default"]
                for row in rows.iterator():
                    copy.write_row([f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)])
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
