"""What the pages say and keep when a guest logs in, or moves to another browser."""

import re
from html import unescape

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertRedirects

from games.models import Account
from games.services import accounts
from tests.pages.test_entering import log_in, sign_up
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["solo", "daily"])
def test_logging_in_from_a_game_for_one_says_what_stays_behind(clock, kind):
    member("Known", PASSWORD)
    room, client = f"/r/{Table.solo(clock, ann := guest('Ann'), kind=kind).code}/", client_of(ann)
    assertContains(client.get("/accounts/login/", {"next": room}), "stay behind")
    assertRedirects(log_in(client, "Known", next=room), "/", fetch_redirect_response=False)
    assertContains(client.get("/"), "has stayed behind")


def test_signing_up_from_a_game_for_one_returns_to_it(clock):
    room = f"/r/{Table.solo(clock, ann := guest('Ann')).code}/"
    assertRedirects(sign_up(client_of(ann), "Ann", next=room), room)


def test_a_race_won_as_a_guest_is_not_shown_as_the_accounts(table):
    ann, bob = table.start().players
    member("Known", PASSWORD)
    client, game = client_of(ann), table.win(ann).resign(bob).game
    log_in(client, "Known")
    standing = client.get(f"/games/{game.slug}/standing/").json()
    assert ("does not count for your account" in standing["notes"][0], standing["challengeable"]) == (True, False)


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
