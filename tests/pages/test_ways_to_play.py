"""The routes and pages of the other ways to play."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Challenge, Record
from games.services import housekeeping
from games.store import cache, records
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db

RULES = {"pegs": 5, "colours": 7, "rows": 12, "max_repeats": 2}


@pytest.mark.parametrize(
    "way",
    [
        {"level": "classic"},
        {"level": "starter"},
        {"rules": RULES},
        {"secret_by": "host"},
        {"secret_by": "turns"},
        {"just_for_fun": True},
    ],
    ids=str,
)
def test_none_reaches_a_leaderboard_and_each_has_its_pages(clock, way):
    ann, bob, cy = member("Ann"), member("Bob"), member("Cy")
    table = Table.race(clock, ann, bob, cy)
    table.connect(ann)
    table.start(**way)
    if table.game.is_being_set:
        table.set_code(ann, [0, 1, 2, 3])
    for board in list(table.game.boards.values()):
        table.win(board.player)

    assert not Record.objects.exists()
    records.rebuild([ann.pk, bob.pk, cy.pk])
    assert not Record.objects.exists()
    client, game = client_of(cy), f"/games/{table.game.slug}/"
    assert client.get(f"{game}standing/").json()["note"] == ""
    assert client.post(f"{game}review/{table.seat(cy).id}/", follow=True).status_code == 200
    for path in (game, "/", "/players/Cy/", f"/r/{table.code}/", f"/r/{table.code}/verdict/"):
        assert client.get(path).status_code == 200


@pytest.mark.parametrize("path", ["/rooms/new/", "/practice/"])
@pytest.mark.parametrize(("fields", "pegs"), [({"level": " Starter "}, 3), ({"level": "custom", **RULES}, 5)])
def test_rooms_and_practice_take_any_level(client, path, fields, pegs):
    code = client.post(path, {"name": "Ann", **fields}).url.split("/")[2]
    assert cache.read_room(code).settings.rules.pegs == pegs


@pytest.mark.parametrize("path", ["/play/", "/daily/play/", "/daily/choose/"])
def test_ranked_play_says_why_it_does_not(client, path):
    assertContains(client.post(path, {"level": "classic"}), "That level has no leaderboard", status_code=400)


def test_bad_rules_are_explained_and_kept(client):
    page = client.post("/practice/", {"level": "custom", **RULES, "colours": 2})
    assertContains(page, "enough copies of a colour", status_code=400)
    assertContains(page, "<option selected>12</option>", status_code=400)


def test_each_custom_practice_has_its_own_rules(client):
    codes = [client.post("/practice/", {"level": "custom", **RULES, "rows": rows}).url for rows in (12, 13, 12)]
    assert codes[0] == codes[2] != codes[1]


def test_a_review_starts_from_the_head_start(clock):
    table = Table.race(clock, "Ann")
    [ann] = table.players
    table.send(ann, "head_start", seat=table.seat(ann).id, pegs=1)
    table.start().guess(ann, table.secret[1:] + table.secret[:1])
    table.win(ann)
    page = client_of(ann).post(f"/games/{table.game.slug}/review/{table.seat(ann).id}/", follow=True)
    assert page.context["chart"].counts[0] == 60
    assertContains(page, "If row 1 were the code, row A would have had 0 in the right slot, not 1.")


def test_a_custom_game_can_be_sent_as_a_challenge(clock):
    table = Table.race(clock, "Ann").start(rules=RULES)
    table.win(table.players[0])
    link = client_of(table.players[0]).post(f"/games/{table.game.slug}/challenge/").url
    game = cache.read_room(client_of(guest("Bob")).post(link).url.split("/")[2]).game
    assert (game.rules, game.secret) == (table.game.rules, table.game.secret)


@pytest.mark.parametrize("pegs", ["", "012", "0012", "0126", "01.2", "٠١٢٣", "0" * 5000])
def test_an_illegal_made_code_is_refused(client, pegs):
    page = client.post("/codes/new/", {"name": "Ann", "level": "easy", "pegs": pegs})
    assertContains(page, "A code fills every slot", status_code=400)
    assert not Challenge.objects.exists()


def test_a_made_code_is_shown_to_its_maker_alone_and_outlasts_tidying(client, clock):
    link = client.post("/codes/new/", {"name": "Ann", "level": "classic", "pegs": "5502"}).url
    friend = client_of(member("Bob"))
    assertContains(client.get(link), "Green, Green, Red, Blue")
    assertNotContains(friend.get(link), "data-colour")
    clock.shift(40 * 86_400)
    housekeeping.tidy()
    friend = client_of(member("Cy"))
    assert cache.read_room(friend.post(link).url.split("/")[2]).game.secret == (5, 5, 0, 2)


def test_a_guest_who_only_set_codes_outlasts_tidying(clock):
    table = Table.race(clock, "Ann", "Bob").start(secret_by="host")
    ann, bob = table.players
    table.set_code(ann, [0, 1, 2, 3]).win(bob)
    clock.shift(40 * 86_400)
    assert housekeeping.tidy().guests == 0
    assertContains(client_of(bob).get(f"/games/{table.game.slug}/"), "Set by Ann")
