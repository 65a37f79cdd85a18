import asyncio

import pytest
from django.db import OperationalError, connection, connections

from games.live.command_queue import CommandQueue, Unavailable
from games.models import Player, Row
from games.play import commands
from games.play.people import seating
from games.protocol import incoming
from games.rules import Refused
from games.store import transactions
from tests.support.tables import Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def announced(monkeypatch):
    news = []
    monkeypatch.setattr(transactions, "listeners", [news.append])
    return news


def queued(*requests):
    """All are waiting before the first is taken."""

    async def run():
        queue = CommandQueue()
        outcomes = await asyncio.gather(*(queue.execute(*request) for request in requests), return_exceptions=True)
        await asyncio.get_running_loop().run_in_executor(queue._main, connections.close_all)
        return outcomes

    return asyncio.run(run())


def row_of(table, player, number=1):
    return table.code, commands.ClientMessage(player.id, incoming.Guess(table.game.id, number, table.miss))


def test_waiting_rooms_share_a_commit_and_a_refusal_spoils_none(clock, announced):
    first, second = (Table.race(clock, "Ann", "Bob").start() for _ in range(2))
    announced.clear()
    ann, bob = first.players
    *played, refused = queued(
        row_of(first, ann), row_of(second, second.players[0]), row_of(first, bob), row_of(first, bob, 5)
    )
    assert [len(outcome.changes) for outcome in played] == [1, 1, 1]
    assert (type(refused), refused.code, Row.objects.count()) == (Refused, "wrong_row", 3)
    assert [[len(news.changes) for news in commit] for commit in announced] == [[2, 1]]


def test_a_bug_in_one_request_neither_loses_nor_doubles_those_beside_it(table, clock, monkeypatch):
    racing = Table.race(clock, "Cat").start()
    monkeypatch.delattr(seating, "join")
    add_bot = table.code, commands.ClientMessage(table.players[0].id, incoming.AddBot("casual"))
    _, failure, _ = queued(add_bot, (table.code, commands.Join(1)), row_of(racing, racing.players[0]))
    assert isinstance(failure, AttributeError)
    assert (Player.objects.bots().count(), Row.objects.count()) == (1, 1)


def test_a_game_can_end_and_the_next_begin_in_one_commit(table):
    ann, bob = table.start().players
    first, miss = table.game.id, table.miss
    said = [(bob, incoming.Guess(first, 1, miss)), (ann, incoming.End(first)), (ann, incoming.Start())]
    *_, resent = queued(*((table.code, commands.ClientMessage(who.id, what)) for who, what in [*said, said[0]]))
    assert (resent.changes, resent.answer.owner) == ([], bob.id)
    assert table.ask(commands.Read()).room.game.number == 2


def breaking_commits(monkeypatch, *, goes_through):
    wrapper = type(connections["default"])
    real_commit = wrapper._commit

    def commit(self):
        if goes_through:
            real_commit(self)
        monkeypatch.setattr(wrapper, "_commit", real_commit)
        monkeypatch.setattr(wrapper, "is_usable", lambda self: False)
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(wrapper, "_commit", commit)


def test_a_failed_commit_shows_nobody_its_row(table, announced, monkeypatch):
    ann, bob = table.start().players
    announced.clear()
    breaking_commits(monkeypatch, goes_through=False)
    assert isinstance(queued(row_of(table, ann))[0], Unavailable)
    assert (announced, table.state(bob)["game"]["boards"][0]["rows"]) == ([], [])
    assert table.guess(ann, [1] * 4, row=1).changes


def test_a_commit_whose_fate_is_unknown_is_not_tried_again(table, monkeypatch):
    add_bot = table.code, commands.ClientMessage(table.players[0].id, incoming.AddBot("casual"))

    async def run():
        queue = CommandQueue()
        await queue.execute(table.code, commands.Read())  # so that its connection counts as left over
        breaking_commits(monkeypatch, goes_through=True)
        with pytest.raises(Unavailable):
            await queue.execute(*add_bot)

    asyncio.run(run())
    connection.close()
    assert len(table.room.seated()) == 3


def test_text_that_cannot_be_decoded_fails_only_its_own_room(clock):
    broken, sound = (Table.race(clock, "Ann").start() for _ in range(2))
    requests = row_of(broken, broken.players[0]), row_of(sound, sound.players[0])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_room SET stamp = 1, custom = CAST(x'ff' AS text) WHERE code = %s", [broken.code])
    failure, played = queued(*requests)
    assert (type(failure), len(played.changes), Row.objects.count()) == (OperationalError, 1, 1)
