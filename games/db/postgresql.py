"""Connections on which neither side waits for the other without end."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any, ClassVar, Self

import psycopg
from django import db

# The server gives up first, so that a room which a hung process holds is free before its players are refused.
HUNG_CLIENT_SECONDS = 5
STATEMENT_SECONDS = 6
HUNG_SERVER_SECONDS = 7

_patient = ContextVar("patient", default=False)


class BoundedConnection(psycopg.Connection[Any]):
    serving: ClassVar[bool] = False  # a migration or a restore may rightly take minutes

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # Not a start-up option, which PgBouncer refuses.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{HUNG_CLIENT_SECONDS}s'")
        if cls.serving:  # a statement whose client has only hung up keeps waiting for its lock
            connection.execute(f"SET statement_timeout = '{STATEMENT_SECONDS}s'")
        connection.commit()
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A stopped server still has a live TCP connection, so only a clock can tell."""
        if timeout is None and self.serving and not _patient.get():
            timeout = HUNG_SERVER_SECONDS
        began = monotonic()
        try:
            return super().wait(gen, interval, timeout)
        except psycopg.OperationalError:
            if timeout and monotonic() - began >= timeout:
                self.pgconn.finish()
                raise psycopg.OperationalError(f"No answer in {timeout} seconds") from None
            if self.broken:  # the idle ones were probably cut too, and the pool would pause longer after each
                db.connection.pool.drain()  # type: ignore[attr-defined]
            raise


def is_an_outage(error: BaseException | None) -> bool:
    """A standby that was not promoted answers, but can store nothing."""
    is_read_only = error is not None and isinstance(error.__cause__, psycopg.errors.ReadOnlySqlTransaction)
    return is_read_only or isinstance(error, db.OperationalError | db.InterfaceError)


def begin_serving() -> None:
    """From now on, every statement has a time limit."""
    BoundedConnection.serving = True
    if db.connection.vendor == "postgresql":
        db.connection.pool.drain()  # type: ignore[attr-defined]


@contextmanager
def patiently() -> Iterator[None]:
    """For slow work that nobody waits for. It closes the thread's connection afterwards."""
    token, is_postgresql = _patient.set(True), db.connection.vendor == "postgresql"
    try:
        if is_postgresql:
            db.connection.cursor().execute("SET statement_timeout = 0")
        yield
    finally:
        _patient.reset(token)
        if is_postgresql and db.connection.connection:
            db.connection.connection.close()  # so that the pool replaces it with one that has the limit
        db.connection.close()
