import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.privacy import made_up_name
from games.queries.profiles import races_won
from games.queries.rivals import usual_rivals
from games.services import scoring, striking
from games.store import records
from tests.support.tables import Table, client_of, guest

pytestmark = pytest.mark.django_db


def rematch(clock, player, rival):
    return Table.entered(clock, player, f"/rivals/{rival.pk}/rematch/")


def test_the_score_shows_at_home_and_on_results(table):
    ann, bob = table.players
    for first, second in ((ann, bob), (ann, bob), (bob, ann)):
        table.start().win(first).win(second, 2)
    assertContains(client_of(ann).get("/games/?more", follow=True), "You 2 \N{EN DASH} 1")
    assert "You 1 \N{EN DASH} 2" in client_of(bob).get(f"/games/{table.game.slug}/standing/").json()["html"]


def test_a_rematch_goes_back_to_their_room(table):
    ann, bob = table.start().players
    table.win(ann).win(bob).send(bob, "leave")
    assert rematch(table.clock, bob, ann).code == rematch(table.clock, ann, bob).code == table.code
    assert table.seat(bob).is_seated


def test_strangers_from_a_public_race_get_one_room_whoever_asks_first(clock):
    ann, bob = guest("Ann"), guest("Bob")
    race, _ = (Table.entered(clock, player, "/race-now/", level="easy") for player in (ann, bob))
    race.connect(ann), race.connect(bob)
    race.wait(6), race.wait(3), race.win(ann).win(bob)
    room = rematch(clock, bob, ann)
    assert [seat.name for seat in room.room.seated()] == [made_up_name(bob.id)]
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
    assert usual_rivals(ann) == []
    assert client_of(ann).post(f"/rivals/{table.players[1].pk}/rematch/").status_code == 403


@pytest.mark.parametrize("leaves_the_seat", [False, True])
def test_an_invitation_waits_on_the_level_raced(clock, leaves_the_seat):
    ann, bob = guest("Ann"), guest("Bob")
    Table.race(clock, ann, bob, level="easy").start().win(ann).win(bob)
    raced = Table.race(clock, "Host", ann, bob, level="hard").start().win(ann).win(bob)
    raced.resign(raced.players[0]), Table.solo(clock, ann, "extreme")
    room = rematch(clock, ann, bob)
    room.disconnect(room.connect(ann))
    if leaves_the_seat:
        room.send(ann, "leave")
    clock.shift(24 * 3600)
    assertContains(client_of(bob).get("/"), "Wants a rematch")
    assert (rematch(clock, bob, ann).code, room.room.settings.level) == (room.code, "hard")
    room.connect(bob)
    assertNotContains(client_of(bob).get("/"), "Wants a rematch")


def test_the_score_and_races_won_leave_out_what_was_struck_or_not_settled(table):
    ann, bob = table.players
    table.connect(bob)
    table.start().win(ann).win(bob, 2)
    striking.set_struck(table.start().win(bob).win(ann, 2).game.id, struck=True)
    table.start().win(ann, 4).send(ann, "end", game=table.game.id)
    table.start().send(ann, "end", game=table.game.id)
    assert usual_rivals(ann)[0].score == (1, 0, 0)
    for _ in ("as counted", "as rebuilt"):
        scoring.score_all()
        assert races_won(ann, ann) == 1
        records.rebuild([ann.pk])
