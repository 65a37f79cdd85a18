from functools import partial

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.rules import Refused
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
GATHERING = 5.5


@pytest.fixture
def arrive(clock):
    return partial(Table.entered, clock, path="/race-now/", level="easy")


def company(table):
    return [seat.player.strength or seat.name for seat in table.room.seated()]


def test_strangers_meet_and_the_race_starts_by_itself_without_a_host(arrive, table):
    ann, bob = guest("Ann"), member("Bob")
    race = arrive(ann)
    race.wait(GATHERING - 1)
    assert arrive(bob).code == arrive(ann).code == race.code != table.code
    assert arrive(guest("Cat"), level="hard").code != race.code
    assert (race.game, race.state(ann)["gathering_ms"]) == (None, 1000)
    for message in ("start", "add_bot"):
        with pytest.raises(Refused, match="not_host"):
            race.send(ann, message, **({"strength": "casual"} if message == "add_bot" else {}))
    race.wait(1), race.wait(3)
    assert company(race) == ["Ann", "Bob"]
    assert race.win(bob).resign(ann).game.is_over
    assert bob.records.filter(kind="race", best_rows=1).exists()
    assert arrive(ann).code != race.code


def test_the_eighth_starts_it_and_the_ninth_gets_the_next(arrive):
    races = [arrive(guest(f"P{number}")) for number in range(9)]
    assert [len(race.room.seated()) for race in races] == [8] * 8 + [1]
    assert races[0].game


def test_someone_just_too_late_gets_the_next_race_and_cannot_join_by_link(arrive, clock):
    race, late = arrive(guest("Ann")), guest("Late")
    clock.shift(GATHERING)
    assert arrive(late).code != race.code
    with pytest.raises(Refused, match="race_begun"):
        race.join(late)


@pytest.mark.parametrize(
    ("rows", "strength"), [([], "casual"), ([4, 5], "steady"), ([3, 4], "expert"), ([9], "casual")]
)
def test_someone_alone_gets_bots_near_their_strength(arrive, clock, rows, strength):
    ann = guest("Ann")
    for used in rows:
        Table.solo(clock, ann).win(ann, used)
    race = arrive(ann)
    race.wait(GATHERING)
    assert company(race) == ["Ann", strength, strength]


def test_an_idler_holds_it_up_no_longer_than_the_limit(arrive):
    ann, idler = guest("Ann"), guest("Idler")
    race = arrive(ann)
    arrive(idler)
    race.wait(GATHERING), race.wait(3)
    assert arrive(idler).code == race.code
    race.win(ann).wait(239)
    assert race.game.ending == "time_limit"


def test_counts_are_of_other_people_in_public_races(arrive, client, table):
    def crowd(viewer=client):
        found = viewer.get("/race-now/crowds/").json()["easy"]
        return found["waiting"], found["racing"]

    table.start()
    assert crowd() == (0, 0)
    race = arrive(ann := guest("Ann"))
    connection = race.connect(ann)
    assert (crowd(), crowd(client_of(ann))) == ((1, 0), (0, 0))
    assertContains(client.get("/"), "1 person waiting")
    race.wait(GATHERING)
    assert crowd() == (0, 1)
    race.disconnect(connection)
    assert crowd() == (0, 0)


def test_an_operator_can_turn_it_off(client, settings):
    assertContains(client.get("/"), "Race now")
    settings.PUBLIC_RACES = False
    assertNotContains(client.get("/"), "Race now")
    assert client.post("/race-now/", {"level": "easy"}).status_code == 404


def test_a_level_without_a_leaderboard_is_refused(client):
    assert client.post("/race-now/", {"level": "classic"}).status_code == 400
