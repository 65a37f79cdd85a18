import asyncio
from threading import Event

import pytest
from django.db import connection, transaction

from games.live.database import Database
from games.models import Player
from games.rules import Refused

pytestmark = pytest.mark.django_db(transaction=True)


def run_queued(jobs):
    """Holds SQLite's one thread until every job is waiting, so that they can share a commit."""

    async def run():
        database, held, release = Database(), Event(), Event()
        holder = asyncio.ensure_future(database.run("holder", lambda: (held.set(), release.wait())))
        await asyncio.to_thread(held.wait)
        waiting = asyncio.gather(*(database.run(room, work) for room, work in jobs), return_exceptions=True)
        await asyncio.sleep(0)
        release.set()
        outcomes = await asyncio.gather(waiting, holder)
        await database.run("holder", lambda: connection.close())
        return outcomes[0]

    return asyncio.run(run())


def adding(name, then_raise=None):
    @transaction.atomic
    def work():
        Player.objects.create(name=name)
        if then_raise:
            raise then_raise
        return name

    return name, work


@pytest.mark.parametrize("failure", [Refused("wrong_row"), ValueError("a bug")])
def test_one_failure_neither_loses_nor_doubles_the_work_beside_it(failure):
    assert run_queued([adding("A"), adding("B", failure), adding("C")]) == ["A", failure, "C"]
    assert sorted(Player.objects.values_list("name", flat=True)) == ["A", "C"]


def test_a_noisy_room_does_not_go_ahead_of_a_quiet_one():
    order = []
    run_queued([*(("noisy", lambda n=n: order.append(n)) for n in range(4)), ("quiet", lambda: order.append("quiet"))])
    assert order == [0, "quiet", 1, 2, 3]
