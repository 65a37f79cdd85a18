"""What the pages say and keep when a guest logs in, or moves to another browser."""

import re
from html import unescape

import pytest
from django.conf import settings
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Account
from games.services import accounts
from games.sessions.identity import player_of_session
from tests.pages.test_login import log_in, sign_up
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["solo", "daily"])
def test_logging_in_from_a_game_for_one_returns_to_it(clock, kind):
    member("Known", PASSWORD)
    room, client = f"/r/{Table.solo(clock, ann := guest('Ann'), kind=kind).code}/", client_of(ann)
    assertContains(client.get("/accounts/login/", {"next": room}), "Bring the games played here as Ann")
    assertRedirects(log_in(client, "Known", next=room), room)


@pytest.mark.parametrize("enter", [log_in, sign_up])
def test_on_a_shared_computer_the_guest_stays_behind_and_is_back_after_logging_out(clock, enter):
    if enter is log_in:
        member("Robert", PASSWORD)
    room, client = f"/r/{Table.solo(clock, ann := guest('Ann')).code}/", client_of(ann)
    assertRedirects(enter(client, "Robert", next=room, leave_games="on"), "/")
    assert not Account.objects.get().player.boards.exists()
    client.post("/accounts/logout/")
    assert client.get(room).status_code == 200
    client.post("/accounts/logout/")
    assert client.get(room).status_code == 403


def test_signing_up_from_a_game_for_one_returns_to_it(clock):
    room = f"/r/{Table.solo(clock, ann := guest('Ann')).code}/"
    assertRedirects(sign_up(client_of(ann), "Ann", next=room), room)


def test_a_race_won_as_a_guest_becomes_the_accounts_unranked(table):
    ann, bob = table.start().players
    member("Known", PASSWORD)
    client, game = client_of(ann), table.win(ann).resign(bob).game
    log_in(client, "Known", leave_games=["on", ""])  # as the form sends it with its tick on
    standing = client.get(f"/games/{game.slug}/standing/").json()
    assert ("unranked" in standing["note"], standing["challengeable"]) == (True, True)


def link_of(table, player):
    page = client_of(player).post(f"/r/{table.code}/elsewhere/").text
    return re.search(r'value="http://testserver(/carry-on/[^"]+)"', page)[1]


def test_a_guest_carries_on_in_another_browser_without_a_second_seat(table):
    ann, bob = table.players
    link, safari = link_of(table, bob), Client()
    safari.post(f"/r/{table.code}/join/", {"name": "Bob"})
    assertContains(safari.get(link), "Carry on as Bob?")
    assert [seat.name for seat in table.room.seated()] == ["Ann", "Bob", "Bob 2"]
    assertRedirects(safari.post(link), f"/r/{table.code}/")
    assert [seat.player.id for seat in table.room.seated()] == [ann.id, bob.id]
    assert safari.get("/").context["player"] == bob


@pytest.mark.parametrize("since", ["ten minutes", "a sign-up", "a slip"])
def test_the_link_lapses(client, table, since):
    link = link_of(table, table.players[1])
    if since == "ten minutes":
        table.clock.shift(601)
    elif since == "a sign-up":
        accounts.sign_up("Bob", PASSWORD, "", table.players[1])
    assertContains(client.post(link.replace(":", "x:") if since == "a slip" else link), "expired", status_code=410)


def test_a_form_left_open_does_not_undo_an_operators_rename():
    client = client_of(member("Rude"))
    inputs = re.findall(
        r'<input type="(?:text|hidden)" name="([\w-]+)"(?: value="([^"]*)")?', client.get("/accounts/").text
    )
    accounts.change_account(Account.objects.get(), username="Polite")
    assertRedirects(
        client.post("/accounts/", {name: unescape(value) for name, value in inputs} | {"opted_out": "on"}), "/accounts/"
    )
    assert list(Account.objects.values_list("username", "opted_out")) == [("Polite", True)]


def test_a_new_password_ends_a_lock_out(client):
    account = member("Ann", PASSWORD).account
    for _ in range(11):
        page = log_in(client, "Ann", "wrong")
    assertContains(page, "Too many wrong passwords")
    account.set_password("a fresh phrase")
    account.save()
    assertRedirects(log_in(client, "Ann", "a fresh phrase"), "/")


def test_a_password_cannot_be_the_name(client):
    page = sign_up(client, "Montserrat P", password1="montserrat p", password2="montserrat p")
    assertContains(page, "cannot be your name")


@pytest.mark.parametrize(("fields", "games"), [({}, 2), ({"leave_games": "on"}, 1)])
def test_a_guest_who_plays_only_the_daily_carries_on_with_the_same_choice(clock, fields, games):
    ann, on_the_phone = guest("Ann"), guest("Phone")
    Table.daily(clock, ann).win(ann), Table.solo(clock, on_the_phone).win(on_the_phone)
    assertContains(client_of(ann).get("/games/?more"), "Play on another device")
    link = re.search(r'value="http://testserver(/carry-on/[^"]+)"', client_of(ann).post("/carry-on/").text)[1]
    phone, its_twin = client_of(on_the_phone), client_of(on_the_phone)
    assertContains(phone.get(link), "Bring the games played here as Phone")
    assertRedirects(phone.post(link, fields), "/")
    assert len(phone.get("/games/").context["page"].items) == games
    assert its_twin.get("/").context["player"] == (on_the_phone if fields else ann)


def test_a_session_in_use_never_expires(clock):
    client = client_of(ann := guest("Ann"))
    for _ in range(3):
        clock.shift(200 * 24 * 3600)
        page = client.get("/")
        assert (page.context["player"], page.cookies[settings.SESSION_COOKIE_NAME]["max-age"]) == (ann, 365 * 24 * 3600)
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies


def test_a_guest_outlasts_a_change_of_the_secret_key(settings):
    client = client_of(ann := guest("Ann"))
    settings.SECRET_KEY = "another"
    assert client.get("/").context["player"] == ann


def test_after_a_break_someone_else_at_the_tablet_gets_a_seat_of_their_own(table):
    ann, anna = table.start().players
    table.win(anna).resign(ann)
    tablet, room = client_of(anna), f"/r/{table.code}/"
    assert not tablet.get(room).context["config"]["afterABreak"]
    table.clock.shift(20 * 60)
    assert tablet.get(room).context["config"]["afterABreak"]

    assertRedirects(tablet.post(f"{room}someone-else/", {"name": "Biel"}), room)
    assert [seat.name for seat in table.room.seated()] == ["Ann", "Bob", "Biel"]
    assert not tablet.get("/games/").context["page"].items
    tablet.post(f"{room}someone-else/", {"name": " BOB"})
    assert (tablet.get("/").context["player"], len(table.room.seated())) == (anna, 3)


def test_a_finished_game_keeps_the_name_that_it_was_played_under(table):
    ann, bob = table.start().players
    first = table.win(bob).resign(ann).game
    table.send(bob, "rename", name="Biel")
    assert [board.get("name") for board in table.state()["game"]["boards"]] == [None, "Bob"]
    table.start().win(bob, 5).resign(ann)
    lines = client_of(ann).get(f"/r/{table.code}/report/").context["lines"]
    assert [(line.name, line.mean_rows) for line in lines] == [("Ann", None), ("Biel", 5), ("Bob", 1)]
    assertNotContains(client_of(ann).get(f"/games/{first.slug}/"), "Biel")


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"password": "another hash"}, "password was changed"), ({"is_active": False}, "has disabled your account")],
)
def test_a_session_that_was_ended_says_why(clock, change, reason):
    client = client_of(ann := member("Ann"))
    table = Table.race(clock, ann)
    accounts.change_account(ann.account, **change)
    assert player_of_session(client.cookies[settings.SESSION_COOKIE_NAME].value) is None  # as its socket finds
    page = client.get(f"/r/{table.code}/?signed_out", follow=True)
    assertContains(page, reason)
    assertNotContains(page, "another tab")
    assertNotContains(client.get("/"), reason)
