import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.queries.profiles import races_won
from games.queries.rivals import usual_rivals
from games.rules import Refused
from games.services import scoring
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
GATHERING = 5.5


@pytest.fixture
def arrive(clock):
    def tap_race_now(player, level="easy", connects=True):
        table = Table.entered(clock, player, "/race-now/", level=level)
        table.tab = connects and table.connect(player)
        return table

    return tap_race_now


def company(table):
    return [board.player.strength or board.player.id for board in table.game.boards.values()]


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
    assert company(race) == [ann.id, bob.id]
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
    assert company(race) == [ann.id, strength, strength]


def test_an_idler_holds_it_up_no_longer_than_the_limit(arrive):
    ann, idler = guest("Ann"), guest("Idler")
    race = arrive(ann)
    arrive(idler)
    race.wait(GATHERING), race.wait(3)
    assert arrive(idler).code == race.code
    race.win(ann).wait(239)
    assert race.game.ending == "time_limit"


@pytest.mark.parametrize("connects", [True, False])
def test_someone_who_went_back_does_not_race(arrive, connects):
    gone, bob = guest("Gone"), guest("Bob")
    race = arrive(gone, connects=connects)
    if connects:
        race.disconnect(race.tab)
    arrive(bob).wait(GATHERING)
    assert company(race) == [bob.id, "casual", "casual"]
    race.connect(gone)
    assert race.board(gone).is_playing


@pytest.mark.parametrize("arrives", [True, False])
def test_bots_come_only_once_a_latecomer_has_had_time_to_connect(arrive, arrives):
    ann, late = guest("Ann"), guest("Late")
    race = arrive(ann)
    race.wait(5), arrive(late, connects=False), race.wait(1)
    assert company(race) == [ann.id]
    if arrives:
        race.connect(late)
    race.wait(4)
    assert company(race) == ([ann.id, late.id] if arrives else [ann.id, "casual", "casual"])


def test_it_waits_for_a_slow_phone_that_is_alone(arrive):
    race = arrive(ann := guest("Ann"), connects=False)
    race.wait(60)
    race.connect(ann)
    assert (company(race), race.state(ann)["game"]["starts_in_ms"]) == ([ann.id, "casual", "casual"], 3000)


def test_someone_who_leaves_before_a_row_is_not_waited_for_and_is_no_rival(arrive):
    ann, gone = guest("Ann"), guest("Gone")
    race, their_tab = arrive(ann), arrive(gone).tab
    race.wait(GATHERING), race.wait(3)
    race.disconnect(their_tab)
    race.win(ann).wait(8)
    assert not race.game.is_over
    race.wait(1)
    scoring.score_all()
    assert (race.game.is_over, usual_rivals(ann), races_won(ann, ann)) == (True, [], 0)


def test_counts_are_of_other_people_in_public_races(arrive, client, table):
    def crowd(viewer=client):
        found = viewer.get("/race-now/crowds/").json()["easy"]
        return found["waiting"], found["racing"]

    table.start()
    assert crowd() == (0, 0)
    race = arrive(ann := guest("Ann"))
    assert (crowd(), crowd(client_of(ann))) == ((1, 0), (0, 0))
    assertContains(client.get("/race-now/"), "1 person waiting")
    race.wait(GATHERING)
    assert crowd() == (0, 1)
    race.disconnect(race.tab)
    assert crowd() == (0, 0)


def test_an_operator_can_turn_it_off(client, settings):
    assertContains(client.get("/join/"), "Race now")
    settings.PUBLIC_RACES = False
    assertNotContains(client.get("/join/"), "Race now")
    assert client.post("/race-now/", {"level": "easy"}).status_code == 404


def test_a_level_without_a_leaderboard_is_refused(client):
    assert client.post("/race-now/", {"level": "classic"}).status_code == 400
