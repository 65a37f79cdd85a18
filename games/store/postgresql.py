"""Connections on which neither side waits for the other without end."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Self

import psycopg

# The server gives up first, so that a room which a hung process holds is free before its players are refused.
HUNG_CLIENT_SECONDS = 5
HUNG_SERVER_SECONDS = 7

_patient = ContextVar("patient", default=False)


class BoundedConnection(psycopg.Connection[Any]):
    serving: ClassVar[bool] = False  # a migration or a restore may rightly take minutes

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # Not a start-up option, which PgBouncer refuses.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{HUNG_CLIENT_SECONDS}s'")
        connection.commit()
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A stopped server still has a live TCP connection, so only a clock can tell."""
        if timeout is not None or not self.serving or _patient.get():
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, HUNG_SERVER_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"No answer in {HUNG_SERVER_SECONDS} seconds") from None


@contextmanager
def patiently() -> Iterator[None]:
    """For slow work that nobody waits for."""
    token = _patient.set(True)
    try:
        yield
    finally:
        _patient.reset(token)
