import pytest

from tests.support.engine import EngineTable
from tests.support.tables import Table


@pytest.fixture
def tables(request):
    """The bare engine. With --postgresql, the same tests also prove that each step is stored whole."""
    return Table if request.config.getoption("--postgresql") else EngineTable


@pytest.fixture
def table(tables, clock):
    """A room with two guests: Ann, who hosts, and Bob."""
    return tables.race(clock, "Ann", "Bob")
