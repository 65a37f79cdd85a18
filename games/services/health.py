"""Whether a row could be stored and passed on just now, and if not, why. The words name no host and no user."""

from functools import cache
from time import monotonic

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone
from redis import Redis, RedisError
from redis.exceptions import AuthenticationError, NoPermissionError

from games.db import sql
from games.db.disk import is_full
from games.models import Row, Tally

DISK_FULL = "The database's disk is full."
WRITE_EVERY_SECONDS = 1  # so that a flood of checks cannot keep the disk from the rooms

_READ_ONLY, _BUSY = "The database is read-only.", "The database stays locked, or is too slow."
_CAUSES = {  # by PostgreSQL's code or SQLite's
    "25006": _READ_ONLY,
    "SQLITE_READONLY": _READ_ONLY,
    "42501": "The database does not let this user store rows.",
    "53100": DISK_FULL,
    "SQLITE_FULL": DISK_FULL,
    "57014": _BUSY,
    "SQLITE_BUSY": _BUSY,
}

_written_at = float("-inf")


def database_trouble() -> str:
    """It stores no row, but needs every right and lock that one does. It also commits something."""
    global _written_at
    if connection.vendor == "sqlite" and is_full(settings.DATA_DIR):
        return DISK_FULL
    is_due = monotonic() - _written_at > WRITE_EVERY_SECONDS
    try:
        with transaction.atomic():
            sql.execute(f"INSERT INTO {Row._meta.db_table} SELECT * FROM {Row._meta.db_table} WHERE 1 = 0")
            if is_due:
                Tally.objects.update_or_create(key="health", defaults={"used": 0, "resets_at": timezone.now()})
    except Error as error:
        code = getattr(error.__cause__, "sqlstate", None) or getattr(error.__cause__, "sqlite_errorname", "")
        return _CAUSES.get(code, "The database cannot be reached.")
    if is_due:
        _written_at = monotonic()
    return ""


def redis_trouble() -> str:
    try:
        _redis().publish(f"{settings.CHANNEL_PREFIX}__group__health", "")
    except NoPermissionError:
        return "Redis does not let this user use channels."
    except AuthenticationError:
        return "Redis does not accept the password."
    except RedisError:
        return "Redis cannot be reached."
    return ""


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)
