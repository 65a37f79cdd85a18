"""What `serve` checks and prepares. Each failure is one line that says how to mend it."""

import errno
import socket
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from filelock import FileLock, ReadWriteLock, Timeout
from psycopg import Connection, Error, OperationalError
from redis import RedisError

from config.environment import unwritable
from games.db.disk import is_full
from games.services.health import redis_trouble

# Arbitrary numbers that name Codebreaker's advisory locks in PostgreSQL.
_MIGRATING, _SERVING = 7_210_001, 7_210_002
_OLDEST_SQLITE = (3, 33)  # the first with UPDATE … FROM. Django accepts older ones
_SECOND_PROCESS = "A Codebreaker server is using this database. Stop it first. To run several, set REDIS_URL for all."


def check_address(host: str, port: int) -> tuple[str, int]:
    """Try to bind, and return the numeric address and port."""
    try:
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Give --port a number from 1 to 65535.")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[0], trial.getsockname()[1]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}:{port} ({error.strerror}). Check --host and --port.") from None


def check_redis() -> None:
    try:
        cache.get("ping")
    except RedisError as error:
        raise CommandError(f"Cannot reach Redis ({_first_line(error)}). Start it, or correct REDIS_URL.") from None
    if trouble := redis_trouble():
        raise CommandError(f"{trouble} Allow them, or correct REDIS_URL.")


@contextmanager
def claimed_database(*, alone: bool, first: Callable[[Path], None] | None = None) -> Iterator[None]:
    """Migrate, one process at a time. Claiming it `alone` keeps out, and is kept out by, any other claim.

    `first` is given SQLite's file once it is claimed, before anything opens it.
    """
    with _claimed_sqlite(alone, first) if connection.vendor == "sqlite" else _claimed_postgresql(alone):
        connection.close()
        yield


def collect_static_files() -> None:
    done = settings.STATIC_ROOT / ".collected"
    try:
        with FileLock(settings.DATA_DIR / "static.lock"):
            if not done.exists():
                call_command("collectstatic", interactive=False, verbosity=0)
                done.touch()
    except OSError as error:
        raise CommandError(unwritable(settings.DATA_DIR, error)) from None


@contextmanager
def _claimed_sqlite(alone: bool, first: Callable[[Path], None] | None) -> Iterator[None]:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise CommandError(
            f"This Python has SQLite {found}, and {needed} is needed. Use a newer Python, or set DATABASE_URL."
        )
    try:
        serving = ReadWriteLock(settings.DATA_DIR / "serving.lock", blocking=False)
        (serving.acquire_write if alone else serving.acquire_read)(blocking=False)
        if first:
            first(Path(connection.settings_dict["NAME"]))
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except Timeout:
        raise CommandError(_SECOND_PROCESS) from None
    except OSError as error:
        raise CommandError(unwritable(settings.DATA_DIR, error)) from None
    except (DatabaseError, sqlite3.Error) as error:
        advice = (
            "Its disk is full: make room there."
            if is_full(settings.DATA_DIR)
            else "Check its permissions, or restore a backup."
        )
        raise CommandError(f"Cannot use {connection.settings_dict['NAME']} ({error}). {advice}") from None
    try:
        yield
    finally:
        serving.release()


@contextmanager
def _claimed_postgresql(alone: bool) -> Iterator[None]:
    # Outside the pool: an advisory lock lasts as long as its connection does.
    connect = partial(Connection.connect, **connection.get_connection_params(), autocommit=True)
    claim = f"SELECT pg_try_advisory_lock{'' if alone else '_shared'}({_SERVING})"
    try:
        holder = connect()
    except OperationalError as error:
        raise CommandError(
            f"Cannot reach the database ({_first_line(error)}). Start PostgreSQL, or correct DATABASE_URL."
        ) from None
    except Error as error:
        raise CommandError(f"DATABASE_URL cannot be used ({_first_line(error)}). Correct it.") from None
    released = Event()

    def claim_again_after_restarts() -> None:
        nonlocal holder
        while not released.wait(1):
            with suppress(Error):
                if holder.closed:
                    holder = connect()
                    holder.execute(claim)
                holder.execute("SELECT 1")

    try:
        if holder.execute(claim).fetchone() != (True,):
            raise CommandError(_SECOND_PROCESS)
        holder.execute(f"SELECT pg_advisory_lock({_MIGRATING})")
        _migrate_postgresql()
        holder.execute(f"SELECT pg_advisory_unlock({_MIGRATING})")
        Thread(target=claim_again_after_restarts, daemon=True).start()
        yield
    finally:
        released.set()
        holder.close()


def _migrate_postgresql() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, MigrationSchemaMissing) as error:
        advice = "The user in DATABASE_URL must own the database, and be able to write to it."
        raise CommandError(f"Cannot set up the database ({_first_line(error)}). {advice}") from None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
