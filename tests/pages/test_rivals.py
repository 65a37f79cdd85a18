import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.queries.rivals import recent_rivals
from tests.support.tables import Table, client_of, guest

pytestmark = pytest.mark.django_db


def rematch(clock, player, rival):
    return Table.entered(clock, player, f"/rivals/{rival.pk}/rematch/")


def test_the_score_shows_at_home_and_on_results(table):
    ann, bob = table.players
    for first, second in ((ann, bob), (ann, bob), (bob, ann)):
        table.start().win(first).win(second, 2)
    assertContains(client_of(ann).get("/"), "You 2 \N{EN DASH} 1")
    assert "You 1 \N{EN DASH} 2" in client_of(bob).get(f"/games/{table.game.slug}/standing/").json()["html"]


def test_a_rematch_goes_back_to_their_room(table):
    ann, bob = table.start().players
    table.win(ann).win(bob).send(bob, "leave")
    assert rematch(table.clock, bob, ann).code == rematch(table.clock, ann, bob).code == table.code
    assert table.seat(bob).is_seated


def test_strangers_from_a_public_race_get_one_room_whoever_asks_first(clock):
    ann, bob = guest("Ann"), guest("Bob")
    race, _ = (Table.entered(clock, player, "/race-now/", level="easy") for player in (ann, bob))
    race.wait(6), race.wait(3), race.win(ann).win(bob)
    room = rematch(clock, bob, ann)
    assert [seat.name for seat in room.room.seated()] == ["Bob"]
    room.connect(bob)
    assertContains(client_of(ann).get("/"), "Is in the room now")
    assert rematch(clock, ann, bob).code == room.code != race.code


def test_a_rematch_is_no_way_into_a_strangers_room_or_back_from_removal(table):
    ann, bob = table.start().players
    table.win(ann).win(bob).send(ann, "remove", seat=table.seat(bob).id)
    for player in (guest("Stranger"), bob):
        assert client_of(player).post(f"/rivals/{ann.pk}/rematch/").status_code == 403
    assertNotContains(client_of(ann).get("/"), "Bob")


def test_classmates_and_bots_are_not_rivals(clock):
    table = Table.race(clock, *"ABCDEFGHI").start()
    for player in table.players:
        table.win(player)
    ann = table.players[0]
    alone = Table.race(clock, ann)
    alone.send(ann, "add_bot", strength="casual")
    alone.start().win(ann).send(ann, "end", game=alone.game.id)
    assert recent_rivals(ann) == []
    assert client_of(ann).post(f"/rivals/{table.players[1].pk}/rematch/").status_code == 403
