import pytest
from django.contrib.sessions.models import Session
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Player, Room, Seat
from tests.support.groups import enter, make_class
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


def test_a_visitor_makes_a_room_with_only_a_name(client):
    response = client.post("/rooms/new/", {"level": " Hard ", "name": "Núria"})
    room = Room.objects.get()
    assertRedirects(response, f"/r/{room.code}/")
    assert (room.level, room.owner.name, room.owner.player.is_guest) == ("hard", "Núria", True)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"level": "easy"}, "Type a name"), ({"level": "nightmare", "name": "Kept"}, "Choose one of the levels")],
)
def test_a_refused_room_says_why_and_keeps_what_was_typed(client, fields, reason):
    response = client.post("/rooms/new/", fields)
    assertContains(response, reason, status_code=400)
    assertContains(response, fields.get("name", "easy"), status_code=400)
    assert not Player.objects.exists()


def test_solo_needs_no_name_and_returns_to_the_open_game(client):
    first, second = (client.post("/play/", {"level": "easy"}).url for _ in range(2))
    assert first == second
    assert Room.objects.get().games.count() == 1
    assertContains(client.get("/"), "Carry on")


def test_opening_a_link_changes_nothing_and_unfurls(client, table):
    def counts():
        return Player.objects.count(), Seat.objects.count(), Session.objects.count(), table.room.version

    before = counts()
    page = client.get(f"/r/{table.code}/")
    assertContains(page, '<meta property="og:title" content="Ann invites you to a race">', html=True)
    assertContains(page, "Level: Easy.")
    for path in ("/play/", f"/r/{table.code}/join/"):
        assertContains(client.get(path, {"level": "easy", "name": "X"}), "Go to the home page", status_code=405)
    for path in ("/", "/rooms/new/", "/solo/", "/learn/", "/join/"):
        assert client.get(path, {"level": "easy", "name": "X"}).status_code == 200
    assert counts() == before


def test_joining_twice_takes_one_seat_and_the_home_page_remembers_it(client, table):
    for _ in range(2):
        assertRedirects(client.post(f"/r/{table.code}/join/", {"name": "Cat"}), f"/r/{table.code}/")
    assert len(table.room.seats) == 3
    assertContains(client.get("/"), f"/r/{table.code}/")


def test_a_typed_code_or_a_pasted_link_finds_the_room(client, table):
    room = f"/r/{table.code}/"
    for typed in (f" {table.code[:4]}-{table.code[4:]} ".lower(), f"Join me: https://elsewhere.example{room}"):
        assertRedirects(client.get("/join/", {"code": typed}), room)
    for path in (room.lower(), f"/{table.code}", f"{room})"):
        assertRedirects(client.get(path), room)
    assertContains(client.get("/join/", {"code": "abc"}), "8 letters and digits", status_code=404)
    assertContains(client.get("/join/", {"code": "22222222"}), "no room with that code", status_code=404)
    assertContains(client.get("/r/%00/"), "Room not found", status_code=404)


def test_a_locked_room_says_so_and_makes_no_guest(client, table):
    table.send(table.players[0], "lock", locked=True)
    assertContains(client.post(f"/r/{table.code}/join/", {"name": "Cat"}), "has locked", status_code=403)
    assert Player.objects.count() == 2


@pytest.mark.parametrize("view", ["", "watch/", "screen/"])
def test_a_solo_room_is_closed_to_others(client, clock, view):
    table = Table.solo(clock, guest("Ann"))
    assertContains(client.get(f"/r/{table.code}/{view}"), "solo game", status_code=403)


def test_a_garbled_session_cookie_is_no_session(client):
    assert client.get("/", headers={"Cookie": r'sessionid="abcdefgh\000"'}).status_code == 200


def test_markup_in_a_name_stays_text(client, clock):
    table = Table.race(clock, '"><script>x()</script>')
    for page in (client.get(f"/r/{table.code}/"), client_of(table.players[0]).get("/")):
        assertNotContains(page, "<script>x()")
        assertContains(page, "&lt;script&gt;x()")


@pytest.mark.parametrize("path", ["/", "/rules/", "/leaderboards/", "/accounts/login/", "/admin/login/", "/nowhere/"])
def test_every_page_has_a_strict_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_page_that_asks_after_a_lost_seat_is_told_so_and_gets_no_error(clock, client):
    group, [aina] = make_class(member("Marta"), "Aina")
    tablet = enter(aina)
    code = tablet.post(f"/g/{group.code}/race/").url.split("/")[2]
    assert tablet.get(f"/r/{code}/call/").json() == {"seated": True, "game": None}
    for asked in (code, "AAAAAAAA"):
        assert client.get(f"/r/{asked}/call/").json() == {"seated": False}
