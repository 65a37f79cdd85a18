import asyncio

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command

from games.live.periodic import cleanup
from games.models import Player, Room
from games.services import rooms
from games.services.housekeeping import tidy
from tests.support.tables import Table, client_of, guest, member

DAY = 24 * 3600


def test_only_what_was_never_played_and_is_long_unused_goes(db, clock):
    finished = Table.race(clock, "Watching host", "Winner")
    host, winner = finished.players
    finished.send(host, "watch", watching=True)
    boards = finished.start().win(winner).state()["game"]["boards"]
    begun = Table.solo(clock, guest("Thinker"))
    begun.guess(begun.players[0], begun.miss)
    Table.solo(clock, guest("Passer-by"))
    Table.race(clock, member("Member"), "Invited")
    attended = Table.race(clock, "Waiting")
    attended.connect(attended.players[0])
    client_of(winner)

    clock.shift(29 * DAY)
    assert tidy() == (0, 0, 0)
    clock.shift(340 * DAY)
    recent = rooms.create_room(guest("New"), "easy")
    assert tidy() == (2, 3, 2)

    assert set(Room.objects.values_list("code", flat=True)) == {finished.code, begun.code, attended.code, recent}
    assert {player.name for player in Player.objects.all()} == {"Winner", "Thinker", "Member", "Waiting", "New"}
    assert (finished.state()["game"]["boards"], finished.room.owner.player.id) == (boards, winner.id)
    assert not Session.objects.exists()


def test_the_command_says_what_it_removed(table, clock, capsys):
    clock.shift(31 * DAY)
    call_command("cleanup")
    assert capsys.readouterr().out == "Removed 1 rooms, 2 guests and 0 sessions.\n"


@pytest.mark.django_db(transaction=True)
def test_a_server_keeps_tidying(clock, monkeypatch, caplog):
    Table.race(clock, "Ann")
    clock.shift(31 * DAY)
    monkeypatch.setattr(cleanup, "SECONDS_BETWEEN", 0)

    async def two_rounds():
        tidying = asyncio.create_task(cleanup.keep_cleaning_up())
        async with asyncio.timeout(30):
            while caplog.text.count("Tidied up") < 2:
                await asyncio.sleep(0.01)
        tidying.cancel()

    asyncio.run(two_rounds())
    assert not Room.objects.exists()
