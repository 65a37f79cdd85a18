import pytest
from pytest_django.asserts import assertContains, assertRedirects

from games.models import Account
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, downloaded_games, member

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "another-long-phrase"


@pytest.fixture
def ann():
    return member("Ann", PASSWORD)


def test_a_new_name_reaches_rooms_and_leaderboards(ann, clock):
    table, client = Table.race(clock, ann).start().win(ann), client_of(ann)
    member("Taken")
    assertContains(client.post("/accounts/", {"username": "TAKEN"}), "That name is taken")
    assertRedirects(client.post("/accounts/", {"username": "Anna"}), "/accounts/")
    assert table.seat(ann).name == "Anna"
    assert client.get("/api/leaderboards/easy/?mode=race").json()["entries"][0]["name"] == "Anna"

    client.post("/accounts/", {"username": "Anna", "opted_out": "on"})
    assertContains(client.get("/leaderboards/easy/"), "chosen to stay off")
    assert client.get("/api/leaderboards/easy/?mode=race").json()["entries"] == []


def test_changing_the_email_needs_the_password(ann):
    client, fields = client_of(ann), {"username": "Ann", "email": "ann@example.org"}
    assertContains(client.post("/accounts/", fields), "Type your password")
    assertContains(client.post("/accounts/", fields | {"password": "wrong"}), "not your password")
    client.post("/accounts/", fields | {"password": PASSWORD})
    assert Account.objects.get().email == "ann@example.org"


def test_a_new_password_logs_out_other_devices(ann):
    here, there = client_of(ann), client_of(ann)
    fields = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assertContains(here.post("/accounts/password/", fields | {"old_password": "wrong"}), "not your password")
    assertRedirects(here.post("/accounts/password/", fields | {"old_password": PASSWORD}), "/accounts/")
    assert there.get("/accounts/").status_code == 302
    assert Account.objects.get().check_password(NEW_PASSWORD)


def test_without_mail_the_reset_page_says_whom_to_ask(client):
    assertContains(client.get("/accounts/reset/"), "Ask whoever runs it")


def test_the_download_has_every_row_and_no_open_secret(ann, clock):
    secret = Table.solo(clock, ann).win(ann, 2).secret
    table = Table.solo(clock, ann)
    table.guess(ann, [1, None, None, None])
    finished, still_open = downloaded_games(client_of(ann))
    assert ([row["pegs"] for row in finished["rows"]], finished["secret"]) == ([[0] * 4, secret], secret)
    assert (still_open["rows"][0]["pegs"], still_open["secret"]) == ([1, None, None, None], None)


def test_deleting_needs_the_password_and_leaves_a_nameless_replay(ann, clock):
    game, client = Table.race(clock, ann).start().win(ann).game, client_of(ann)
    assertContains(client.post("/accounts/delete/", {"password": "wrong"}), "not your password")
    assertRedirects(client.post("/accounts/delete/", {"password": PASSWORD}), "/")
    assert client.get("/players/Ann/").status_code == 404
    assertContains(client.get(f"/games/{game.slug}/"), "Former player")
