from typing import NamedTuple

import pytest

from tests.support.programs import PostgreSQL, Redis
from tests.support.server import Server


class Cluster(NamedTuple):
    first: Server
    second: Server
    postgresql: PostgreSQL
    redis: Redis


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two servers on one PostgreSQL and one Redis. A test that stops a part starts it again."""
    folder = tmp_path_factory.mktemp("cluster")
    with PostgreSQL() as postgresql, Redis() as redis:
        shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, "CODEBREAKER_RATE_LIMITS": "off"}
        # Launched together on an empty database, so that they race to migrate it and to make the key.
        servers = [Server(folder, **shared).launch() for _ in range(2)]
        try:
            yield Cluster(*(server.wait_until_ready() for server in servers), postgresql, redis)
        finally:
            for server in servers:
                server.stop()
