"""The same thing, asked for by several threads at once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.models import Record, Room
from games.rules import Refused
from games.services import accounts, rooms
from tests.support.tables import Table, guest, member

pytestmark = pytest.mark.django_db(transaction=True)


def together(*jobs):
    """Each job's result, or its refusal's code."""
    barrier = Barrier(len(jobs))

    def run(job):
        try:
            barrier.wait()
            return job()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_two_tabs_spend_one_row(table):
    ann, _ = table.start().players
    answers = together(*(lambda colour=colour: table.guess(ann, [colour] * 4, row=1) for colour in range(6)))
    assert (answers.count("wrong_row"), table.board(ann).row_count) == (5, 1)


def test_a_double_click_opens_one_solo_game(clock):
    ann = guest("Ann")
    together(*[lambda: rooms.open_game(ann, "easy")] * 4)
    assert Room.objects.get().games.count() == 1


def test_one_name_makes_one_account():
    results = together(*(lambda name=name: accounts.sign_up(name, "x", "", None) for name in ("Émile", "émile")))
    assert results.count("name_taken") == 1


def test_games_that_end_together_are_all_counted(clock):
    ann = member("Ann")
    tables = [Table.race(clock, ann).start() for _ in range(6)]
    together(*(lambda table=table: table.guess(ann, table.secret) for table in tables))
    assert [record.games for record in Record.objects.all()] == [6, 6]
