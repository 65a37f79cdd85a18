"""Logging in, resetting a password and following a link, with what people and chat apps really send."""

import re
from urllib.parse import quote

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from games import limits
from games.models import Account
from games.services import accounts
from tests.support.groups import make_group
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db


def log_in(typed, password=PASSWORD, **fields):
    return Client().post("/accounts/login/", {"login": typed, "password": password, **fields})


@pytest.mark.parametrize(("name", "twin"), [("O'Neil", "O\u2019Neil"), ("Gal·la", "Gal.la"), ("D\u00b4Or", "d'or")])
def test_a_name_is_one_name_on_any_keyboard(client, name, twin):
    member(name, PASSWORD)
    assert log_in(twin).status_code == 302
    assertContains(client.post("/accounts/signup/", {"username": twin, "password1": PASSWORD}), "taken")
    assert client.get(f"/players/{twin}/").status_code == 200


def test_an_email_address_logs_in_also_where_a_family_shares_it():
    for name in ("Ann", "Bob"):
        Account.objects.create_user(name, "puigs@example.test", f"{name} {PASSWORD}")
    for name in ("Ann", "Bob"):
        browser = log_in(" Puigs@Example.test", f"{name} {PASSWORD}").client
        assert browser.get("/").context["player"].name == name


def test_an_address_shares_its_accounts_guesses_and_gives_nothing_away(settings):
    settings.RATE_LIMITS = True
    Account.objects.create_user("Ann", "ann@example.test", PASSWORD)
    for _ in range(limits.PASSWORD_GUESSES.allowed):
        log_in("Ann", "wrong")
    for _ in range(limits.PASSWORD_GUESSES.allowed + 1):
        known, unknown = (log_in(address).context["form"].errors for address in ("ann@example.test", "no@example.test"))
        assert known == unknown
    assert "do not match" not in str(known)


def test_only_the_right_password_hears_that_an_account_is_off():
    accounts.change_account(member("Ann", PASSWORD).account, is_active=False)
    assertContains(log_in("Ann"), "turned this account off")
    assertContains(log_in("Ann", "wrong"), "do not match")


def test_a_reset_leads_back_to_the_invitation_even_in_another_browser(client, table, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://localhost"
    Account.objects.create_user("Cy", "cy@example.test", PASSWORD)
    room = f"/r/{table.code}/"
    assertContains(client.get("/accounts/login/", {"next": room}), f"/accounts/reset/?next={room}")
    client.post("/accounts/reset/", {"email": "cy@example.test", "next": room})
    wait_until(lambda: mailoutbox)
    other = Client()
    form = other.get(re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]).url
    fields = dict.fromkeys(["new_password1", "new_password2"], "a fresh phrase")
    assert other.post(other.post(form, fields).url, {"login": "Cy", "password": "a fresh phrase"}).url == room


@pytest.fixture
def links(clock):
    table = Table.solo(clock, ann := guest("Ann")).win(ann)
    challenge = client_of(ann).post(f"/games/{table.game.slug}/challenge/").url
    room = Table.race(clock, ann).code
    return [f"/g/{make_group(ann).code}/", challenge, "/daily/easy/", f"/games/{table.game.slug}/", f"/r/{room}/"]


@pytest.mark.parametrize("end", [")", "/)", "/,", ".", "/!!", "/»", "/*", "/🎉"])
def test_every_shared_link_forgives_what_a_sentence_leaves_on_it(client, links, end):
    for link in links:
        page = client.get(link.rstrip("/") + end, follow=True)
        assert (page.status_code, page.request["PATH_INFO"].rstrip("/").startswith(link.rstrip("/"))) == (200, True), (
            link
        )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda url: f"https://eur01.safelinks.protection.example/?url={quote(url, safe='')}&data=05%7C02&reserved=0",
        lambda url: f"https://www.search.example/url?q={url}&sa=D",
        lambda url: f"https://urldefense.example/v3/__{url}__;!!abc$",
        lambda url: f"https://urldefense.example/v2/url?u={url.replace(':', '-3A').replace('/', '_')}&d=Dw",
    ],
)
def test_the_join_box_unwraps_a_mail_filters_link(client, links, wrap):
    for link in links:
        assert client.get("/join/", {"code": wrap(f"https://game.example{link}")}).url == link


@pytest.mark.parametrize("typed", ["ABCD EFGH JKMO", "abcd-efgh-jkm", "ABCDEFGHJKMN"])
def test_a_slip_in_a_groups_code_is_called_that(client, typed):
    assertContains(client.get("/join/", {"code": typed}), "No group has that code", status_code=404)


def test_someone_who_may_be_a_guest_in_another_browser_is_asked(client, table):
    path, (_, bob) = f"/r/{table.code}/join/", table.players
    assertContains(client.post(path, {"name": "bob", "may_ask": "on"}), "Are you bob?")
    assert len(table.room.seats) == 2
    table.connect(bob)
    assert client.post(path, {"name": "bob", "may_ask": "on"}).status_code == 302
