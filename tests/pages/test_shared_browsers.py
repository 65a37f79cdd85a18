"""One browser and several people or sites, or one person and several browsers."""

import re

import pytest
from django.conf import settings
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.sessions.identity import player_of_session
from tests.support.groups import make_group
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


def who_is(client):
    return player_of_session(client.cookies[settings.SESSION_COOKIE_NAME].value)


def link_from(client):
    return re.search(r"/carry-on/[^/]+/", client.post("/carry-on/").context["link"])[0]


def test_a_guest_in_a_group_comes_back_only_with_their_key(table):
    ann = table.players[0]
    make_group(ann)
    tablet, path = client_of(ann), f"/r/{table.code}/someone-else/"
    key = tablet.get(path).context["key_to_keep"]
    tablet.post(path, {"name": "Cy"})
    assertContains(tablet.post(path, {"name": "ann"}), "That name needs its key", status_code=400)
    assertContains(tablet.post(path, {"name": "Ann", "key": f"{key}0"}), "not their key", status_code=400)
    assert who_is(tablet).name == "Cy"
    tablet.post(path, {"name": "Ann", "key": f" {key[:2]} {key[2:]}"})
    assert who_is(tablet) == ann


def test_that_key_cannot_be_guessed_at_leisure(table):
    make_group(ann := table.players[0])
    tablet, path = client_of(ann), f"/r/{table.code}/someone-else/"
    key = tablet.get(path).context["key_to_keep"]
    tablet.post(path, {"name": "Cy"})
    for _ in range(5):
        tablet.post(path, {"name": "Ann", "key": "x"})
    assertContains(tablet.post(path, {"name": "Ann", "key": key}), "Too many wrong keys", status_code=400)


def test_forgetting_covers_earlier_guests(table):
    ann = table.players[0]
    tablet, path = client_of(ann), f"/r/{table.code}/someone-else/"
    tablet.post(path, {"name": "Cy"})
    tablet.post("/accounts/logout/")
    tablet.post(path, {"name": "Ann"})
    assert who_is(tablet) != ann


def test_the_next_game_does_not_wait_for_a_guest_who_handed_the_tablet_over(table):
    ann, bob = table.players
    table.connect(ann)
    table.connect(bob)
    client_of(bob).post(f"/r/{table.code}/someone-else/", {"name": "Cy"})
    assert table.start().board(bob) is None


def test_a_link_for_another_device_works_once():
    link, laptop = link_from(client_of(ann := guest("Ann"))), Client()
    assert [laptop.post(link).status_code for _ in range(2)] == [302, 302]
    assert (who_is(laptop), Client().get(link).status_code, Client().post(link).status_code) == (ann, 410, 410)


def test_forgetting_a_guest_ends_their_link():
    link = link_from(phone := client_of(guest("Ann")))
    phone.post("/accounts/logout/")
    assert phone.post(link).status_code == 410


@pytest.mark.parametrize("way", ["signup", "login"])
def test_the_other_device_asks_a_guest_who_now_has_an_account_to_log_in(way):
    group = make_group(ann := guest("Ann"))
    phone, laptop = client_of(ann), client_of(ann)
    if way == "login":
        member("Anna", PASSWORD)
    fields = {"username": "Anna", "password1": PASSWORD, "password2": PASSWORD, "login": "Anna", "password": PASSWORD}
    phone.post(f"/accounts/{way}/", fields)
    for path in ("/", f"/g/{group.code}/"):
        assertContains(laptop.get(path), "Log in to carry on here")
        assertNotContains(laptop.get(path), "Join the group")
    assertContains(laptop.post(f"/accounts/login/?next=/g/{group.code}/", fields, follow=True), "Race live")


@pytest.mark.parametrize("name", ["sessionid", "codebreaker_0a1b2c3d"])
def test_a_session_under_an_earlier_name_moves_to_this_installations(name):
    browser = client_of(ann := guest("Ann"))
    browser.cookies[name] = browser.cookies.pop(settings.SESSION_COOKIE_NAME).value
    browser.cookies["codebreaker_ffffffff"] = "anothersitessession"
    assert browser.get("/").context["player"] == ann
    assert (who_is(browser), browser.cookies[name].value) == (ann, "")


def test_another_sites_cookies_are_left_alone_and_cost_no_guest():
    browser = client_of(ann := guest("Ann"))
    browser.cookies["sessionid"] = browser.cookies["codebreaker_ffffffff"] = "anothersitessession"
    page = browser.get("/")
    assert (page.context["player"], {"sessionid", "codebreaker_ffffffff"} & set(page.cookies)) == (ann, set())


def test_opening_the_daily_code_with_no_row_unranks_nobody_but_is_no_way_to_scout(client, clock):
    def open_as(name):
        client.post("/accounts/logout/")
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        return Table(clock, client.post("/daily/play/", {"level": "easy"}).url.split("/")[2], [])

    ann, bob = member("Ann", PASSWORD), member("Bob", PASSWORD)
    open_as("Ann")
    assert open_as("Bob").win(bob, 5).board(bob).unranked == ""
    assert open_as("Ann").board(ann).unranked == "shared_browser"


def test_whoever_has_a_seat_is_called_back_for_a_board_or_a_turn(table):
    ann, bob = table.players

    def call_for(player):
        return client_of(player).get(f"/r/{table.code}/call/").json()

    assert (call_for(bob), call_for(guest("Cy"))) == ({"seated": True, "game": None}, {"seated": False})
    table.connect(ann)
    table.wait(120)
    table.start()
    assert (table.board(bob), call_for(bob)["game"]) == (None, table.game.id)
    table.win(ann).connect(bob)
    table.start(secret_by="host")
    assert call_for(ann)["game"] == table.game.id
