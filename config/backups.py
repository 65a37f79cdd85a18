"""Copies of the embedded database: on request, and by themselves before a migration."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.recorder import MigrationRecorder


def back_up(path: Path) -> None:
    """Safe while people play. The copy gets its name once it is whole."""
    # The folder is private, as the copy holds hashes and running games' secrets.
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-backup-") as folder:
        unfinished = Path(folder) / "backup.sqlite3"
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as source:
            source.execute("VACUUM INTO ?", [str(unfinished)])
        unfinished.replace(path)
    settings.LAST_BACKUP_MARK.touch()


def back_up_before_migrating(using: str, plan: list[Any], stdout: Any = None, **signal: Any) -> None:
    if not plan or using != DEFAULT_DB_ALIAS or connection.vendor != "sqlite":
        return
    if not MigrationRecorder(connection).has_table():  # a new database
        return
    # Named by the first step, so a start that keeps failing replaces one copy, and fills no disk.
    first, backwards = plan[0]
    path = settings.BACKUPS_DIR / f"before-{'undoing-' if backwards else ''}{first.name}.sqlite3"
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        back_up(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Cannot back up to {path} before upgrading ({getattr(error, 'strerror', error)}). "
            "The database is unchanged. Make room or mend the permissions there, and start again."
        ) from None
    if stdout:
        stdout.write(f"Backed up to {path} before upgrading.")
