"""How many statements the common things take, with the room in memory and rate limits on."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import commands
from games.protocol import incoming
from games.store import cache, transactions
from tests.support.engine import PROCESS
from tests.support.tables import Table, member


def statements(*requests):
    with CaptureQueriesContext(connection) as captured:
        outcomes = transactions.execute_batch(
            [transactions.Request(table.code, command) for table, command in requests]
        )
    assert all(isinstance(outcome, transactions.Outcome) for outcome in outcomes)
    return len(captured)


@pytest.fixture(params=[2, 50])
def table(request, db, clock):
    return Table.race(clock, member("Ann"), *(f"P{number}" for number in range(request.param - 1)))


def row(table):
    return table, commands.ClientMessage(table.players[0].id, incoming.Guess(table.game.id, 1, table.miss))


def test_a_row(table):
    assert statements(row(table.start())) == 4


def test_the_rows_of_many_rooms_take_no_more_than_one(db, clock):
    assert statements(*(row(Table.race(clock, "Ann").start()) for _ in range(10))) == 4


def test_a_start(table):
    start = commands.ClientMessage(table.players[0].id, incoming.Start())
    assert statements((table, start)) == (7 if connection.vendor == "postgresql" else 9)


def test_an_end(table):
    for player in table.start().players[:40]:
        table.guess(player, table.miss)
    ending = commands.ClientMessage(table.players[0].id, incoming.End(table.game.id))
    assert statements((table, ending)) == 9


def test_a_connection(table):
    socket = uuid4()
    assert statements((table, commands.Attach(socket, PROCESS, table.session_of(table.players[0])))) == 7
    assert statements((table, commands.Read())) == 1
    assert statements((table, commands.Detach([socket]))) == 4


def test_a_room_that_is_not_in_memory(table):
    table.start().guess(table.players[0], table.miss)
    cache.keep_only(())
    assert statements((table, commands.Read())) == 9
