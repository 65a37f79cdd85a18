import os
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connections
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.environment import postgresql_database
from games.store import uptime
from tests.support.programs import PostgreSQL, Redis
from tests.support.server import Server
from tests.support.tables import Table

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _default_language():
    """A request through Django's test client leaves its language active."""
    translation.deactivate()


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="use PostgreSQL as the test database")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if config.getoption("--postgresql") and "tables" in item.fixturenames:
            item.add_marker(pytest.mark.django_db)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each worker has a data folder, or a PostgreSQL, of its own."""
    if request.config.getoption("--postgresql"):
        database = connections.settings["default"]
        database.update(postgresql_database(request.getfixturevalue("postgresql").new_database()))
        del database["OPTIONS"]["pool"]["connection_class"]  # each test is one long transaction
        database["TEST"]["NAME"] = None
        connections["default"] = connections.create_connection("default")


@pytest.fixture
def clock(monkeypatch):
    """Time stands still until the test shifts it, and no shift is an outage."""
    monkeypatch.setattr(uptime, "serving_since", lambda: datetime(2000, 1, 1, tzinfo=UTC))
    with time_machine.travel(datetime(2027, 1, 15, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def table(db, clock):
    """A room with two guests: Ann, who hosts, and Bob."""
    return Table.race(clock, "Ann", "Bob")


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real `serve` on SQLite, shared by the tests that do it no harm."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def serve(tmp_path):
    """Starts servers of a test's own. They share a data folder unless given another."""
    started = []

    def start(folder=tmp_path, **options):
        started.append(Server(folder, **options))
        return started[-1].start()

    yield start
    for running in started:
        running.stop()
