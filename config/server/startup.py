"""What `serve` checks and prepares. Each failure is one line that says how to mend it."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout
from psycopg import Connection, OperationalError
from redis import RedisError

from config.environment import unwritable

# Arbitrary numbers that name Codebreaker's advisory locks in PostgreSQL.
_MIGRATING, _SERVING = 7_210_001, 7_210_002
_SECOND_PROCESS = (
    "Another Codebreaker server is using this database. Stop it, or set REDIS_URL for both so that they can share it."
)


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


@contextmanager
def claimed_database() -> Iterator[None]:
    """Migrate, one process at a time, and keep out a second server that could not hear this one."""
    with _claimed_sqlite() if connection.vendor == "sqlite" else _claimed_postgresql():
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
def _claimed_sqlite() -> Iterator[None]:
    serving = FileLock(settings.DATA_DIR / "serving.lock")
    try:
        if not settings.REDIS_URL:
            serving.acquire(blocking=False)
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except Timeout:
        raise CommandError(_SECOND_PROCESS) from None
    except OSError as error:
        raise CommandError(unwritable(settings.DATA_DIR, error)) from None
    except DatabaseError as error:
        raise CommandError(
            f"Cannot use {connection.settings_dict['NAME']} ({error}). Check its permissions, or restore a backup."
        ) from None
    try:
        yield
    finally:
        serving.release()


@contextmanager
def _claimed_postgresql() -> Iterator[None]:
    try:
        # Outside the pool: the locks last as long as this connection does.
        holder = Connection.connect(**connection.get_connection_params(), autocommit=True)
    except OperationalError as error:
        raise CommandError(
            f"Cannot reach the database ({_first_line(error)}). Start PostgreSQL, or correct DATABASE_URL."
        ) from None
    with holder:
        claim = "pg_try_advisory_lock_shared" if settings.REDIS_URL else "pg_try_advisory_lock"
        if holder.execute(f"SELECT {claim}(%s)", [_SERVING]).fetchone() != (True,):
            raise CommandError(_SECOND_PROCESS)
        holder.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        call_command("migrate", interactive=False, verbosity=0)
        holder.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])
        yield


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
