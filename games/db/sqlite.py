"""Getting erased text out of SQLite's files.

`secure_delete` zeroes it where it stands. Older copies of those pages stay in the log until that is emptied. And a page
that was once split can keep a stray copy of a row, which only rewriting the whole file removes.
"""

from pathlib import Path
from threading import Event

from django.db import connection

QUICK_TO_REWRITE = 32 * 1024 * 1024  # bytes, which hold the rooms up for about a tenth of a second

_in_the_log, _in_the_file = Event(), Event()


def note_erasure() -> None:
    if connection.vendor == "sqlite":
        _in_the_log.set()
        _in_the_file.set()


def has_erased_text() -> bool:
    return _in_the_log.is_set() or _in_the_file.is_set()


def _is_quick_to_rewrite() -> bool:
    return Path(connection.settings_dict["NAME"]).stat().st_size < QUICK_TO_REWRITE


def wipe_erased_text(*, is_idle: bool) -> None:
    """What cannot be done now is left for the next call."""
    if _in_the_file.is_set() and (is_idle or _is_quick_to_rewrite()):
        _in_the_file.clear()
        _in_the_log.set()
        connection.cursor().execute("VACUUM")
    if _in_the_log.is_set():
        _in_the_log.clear()
        is_busy, *_ = connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            _in_the_log.set()
