"""What an operator who hosts strangers and children relies on."""

import re
from urllib.robotparser import RobotFileParser

import pytest
from django.db import connection
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Account, Board, Player, Seat
from games.names.obscenities import is_obscene
from games.services import scoring
from tests.support.groups import make_class
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db

PASSWORDS = {"password1": "a-fresh-phrase", "password2": "a-fresh-phrase"}


def test_the_privacy_page_is_in_every_menu_and_gives_the_contact_as_text(client, settings):
    assertContains(client.get("/"), 'href="/privacy/"')
    assertNotContains(client.get("/privacy/"), "To reach")
    settings.CONTACT = "<b>Office</b> games@example.org"
    page = client.get("/privacy/")
    assertContains(page, '&lt;b&gt;Office&lt;/b&gt; <a href="mailto:games@example.org">')
    assert not Player.objects.exists()


def test_a_guest_erases_their_own_name_and_nobody_elses(table):
    ann, bob = table.players
    table.start().win(ann).win(bob)
    browser = client_of(ann)
    assertContains(browser.get("/privacy/"), "Erase the guest Ann")
    browser.post("/privacy/erase/", {"guest": bob.pk})  # a page that was left open before a change of hands
    assert Player.objects.filter(name="").count() == 0

    assertContains(browser.post("/privacy/erase/", {"guest": ann.pk}, follow=True), "Your name is erased.")
    assert [model.objects.filter(name="Ann").count() for model in (Player, Seat, Board)] == [0, 0, 0]
    assertContains(client_of(bob).get(f"/games/{table.game.slug}/"), "Former player")
    assert browser.post("/privacy/erase/", {"guest": ann.pk}).status_code == 302


def test_with_sign_ups_off_nothing_offers_them_and_nobody_gets_in(clock, settings):
    settings.SIGNUPS, settings.CONTACT = False, "Room 12"
    ann, listed = guest("Ann"), member("Núria")
    table = Table.race(clock, ann, listed).start().win(ann).win(listed)
    pages = ["/", "/accounts/login/", "/leaderboards/easy/", "/daily/", "/groups/new/?kind=class", f"/r/{table.code}/"]
    for browser in (Client(), client_of(ann)):
        for page in (*pages, "/games/"):
            assertNotContains(browser.get(page, follow=True), "/accounts/signup/")
        refused = browser.post("/accounts/signup/", {"username": "Ann", **PASSWORDS})
        assertContains(refused, "Sign-ups are closed", status_code=403)
        assertContains(refused, "Room 12", status_code=403)
    assert Account.objects.count() == 1
    for _ in range(5):
        table = Table.solo(clock, ann).solve(ann)
    scoring.score_all()
    note = client_of(ann).get(f"/games/{table.game.slug}/standing/").json()["note"]
    assert ("You would be number 1" in note, "Take my place" in note) == (True, False)
    assertNotContains(client_of(ann).get("/leaderboards/easy/"), "/accounts/signup/")


def test_only_home_rules_and_leaderboards_are_offered_to_search_engines(client, clock):
    ann = member("Ann")
    table = Table.race(clock, ann, "Bob").start()
    table.win(ann).win(table.players[1])
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    closed = [
        f"/r/{table.code}/",
        f"/games/{table.game.slug}/",
        "/players/Ann/",
        "/daily/",
        "/g/NOSUCHGROUP/",
        "/solo/",
    ]
    closed += ["/accounts/login/", "/admin/login/", "/api/leaderboards/easy/", "/privacy/", "/c/none/", "/card/none/"]
    for path in ("/", "/rules/", "/leaderboards/", "/leaderboards/hard/", *closed):
        page = client.get(path)
        assert (page.get("X-Robots-Tag") == "noindex", robots.can_fetch("*", path)) == (path in closed, True), path
        if 'id="main"' in page.text and "admin" not in path:
            assert bool(re.search(r'name="robots" content="noindex"', page.text)) == (path in closed), path


@pytest.mark.parametrize(
    "name",
    [
        "Shithead",
        "big_SHIT",
        "BigShit",
        "shit99",
        "s.h.i.t",
        "Cabrón",
        "putas",
        "Malparit",
        "fuckyou",
        "Faggots",
        "hijodeputa",
        "Joder",
    ],
)
def test_a_plain_obscenity_is_no_accounts_name(client, name):
    assertContains(client.post("/accounts/signup/", {"username": name, **PASSWORDS}), "has a rude word")
    assertContains(client_of(member("Ann")).post("/accounts/", {"username": name}), "has a rude word")
    assert list(Account.objects.values_list("username", flat=True)) == ["Ann"]


def test_real_names_pass():
    names = "Concha, Dick, Kike, Assumpta, Analía, Semen, Hitchcock, De Cock, Shital, Ali Butt, Scunthorpe, xX_Sam_Xx"
    names += ", Quim, Heroína, Slutsky, Titus, Cocks"
    assert [name for name in names.split(", ") if is_obscene(name)] == []


def test_an_account_that_has_such_a_name_can_still_change_its_other_details():
    account = member("Shithead").account
    client_of(account.player).post("/accounts/", {"username": "Shithead", "opted_out": "on"})
    assert Account.objects.get().opted_out


def test_a_full_disk_is_named(client, monkeypatch):
    monkeypatch.setattr("games.db.disk.LEAST_FREE_BYTES", 2**62)
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json().get("disk")) == (
        (503, "full") if connection.vendor == "sqlite" else (200, None)
    )


def test_a_class_on_a_home_screen_opens_on_the_class(client):
    group, _ = make_class(member("Teacher"), "Aina")
    assertContains(client.get(f"/g/{group.code}/"), manifest := f"/manifest.webmanifest?group={group.code}")
    assert client.get(manifest).json()["start_url"] == f"/g/{group.code}/"
