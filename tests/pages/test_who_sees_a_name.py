import json
import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from frontend.urls import urlpatterns
from games.models import Game
from games.privacy import made_up_name
from games.rules import Refused
from games.services import accounts, challenges
from tests.support.environment import PROJECT
from tests.support.groups import make_group, meet
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, downloaded, guest, member, stored

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

PRIVATE = ["Anna Puig", "Biel Roca", "Carla Vila", "Quietone", "Mrs Ferrer"]
# What leads on without end to pages with no game on them: days before the test's, and its unplayed levels.
NOT_FOLLOWED = re.compile(r"^/static/|\?next=|/daily/\w+/(?!379)\d|/(intermediate|hard|extreme)/|&.*&|until=")


def crawl(client, *first):
    """Every page that links, and the buttons that make a review, lead to. Returns their texts by address."""
    pages, waiting = {}, [("get", path) for path in ("/", "/api/leaderboards/easy/?mode=race", *first)]
    while waiting:
        method, path = waiting.pop()
        if (method, path) in pages or NOT_FOLLOWED.search(path):
            continue
        response = getattr(client, method)(path, follow=True)
        text = unescape(downloaded(response).decode() if response.streaming else response.text)
        pages[method, path] = re.sub(r'value="\w{64}"', "", text) + str(response.headers)  # a token can spell a name
        for link in re.findall(r'(?:href=|"replay": )"([/?][^"#]*)', text):
            waiting.append(("get", urljoin(path, link)))
        waiting += [("post", link) for link in re.findall(r'action="(/games/\w+/review/\d+/)(?:\?first)?"', text)]
        if slug := re.fullmatch(r"/games/(\w+)/", urlsplit(path).path):
            waiting += [("get", f"{slug[0]}{part}/") for part in ("discuss", "standing")]
    return pages


def found_in(pages, words):
    return {(word, address) for address, text in pages.items() for word in words if word in text}


@pytest.fixture
def lesson(clock):
    """A class has raced in a locked room, and then one pupil has signed up."""
    quiet = member("Quietone")
    accounts.change_account(quiet.account, opted_out=True)
    table = Table.race(clock, "Mrs Ferrer", "Anna Puig", "Biel Roca", "Carla Vila", quiet)
    teacher, *pupils = table.players
    table.send(teacher, "lock", locked=True)
    table.start().resign(teacher)
    for rows, pupil in enumerate(pupils, start=2):
        table.win(pupil, rows)
    table.start(secret_by="host").set_code(teacher, [0, 1, 2, 3])
    for pupil in pupils:
        table.win(pupil, 2)
    dared = challenges.issue(pupils[1], stored(Table.solo(clock, pupils[1]).win(pupils[1], 2).game))
    Table(clock, challenges.accept(pupils[0], dared), []).win(pupils[0]).wait(5)
    for pupil in pupils:
        Table.daily(clock, pupil).win(pupil)
    accounts.sign_up("dragon", PASSWORD, "", pupils[0])
    return table


@pytest.mark.parametrize("stranger", [None, guest, member])
def test_a_stranger_finds_no_private_name_and_no_room_code(lesson, stranger):
    pages = crawl(client_of(stranger("Stranger")) if stranger else Client(), "/players/Quietone/")
    assert len(found_in(pages, ["dragon"])) > 10
    assert any("review" in path and "Guest" in text for (_, path), text in pages.items())
    assert found_in(pages, [*PRIVATE[:3], PRIVATE[4], lesson.code]) == set()
    assert {path for _, (_, path) in found_in(pages, ["Quietone"])} <= {"/players/Quietone/"}  # in its own address
    assert Client().get("/players/Quietone/").status_code == 404


def test_those_who_sat_there_see_the_names(lesson):
    pages = crawl(client_of(lesson.players[3]), "/players/Quietone/", f"/r/{lesson.code}/games/")
    assert {word for word, _ in found_in(pages, PRIVATE)} == set(PRIVATE)


def test_a_locked_rooms_link_shows_no_name_and_admits_no_new_spectator(lesson):
    paths = [f"/r/{lesson.code}/{page}" for page in ("", "watch/", "screen/", "games/", "report/", "report.csv")]
    assert found_in({path: Client().get(path, follow=True).text for path in paths}, PRIVATE) == set()
    assertRedirects(Client().get(paths[2]), paths[0])
    for spectator in (None, guest("Nosy")):
        with pytest.raises(Refused, match="room_locked"):
            lesson.connect(spectator)


def test_someone_who_was_watching_comes_back_to_a_locked_room_but_not_after_a_removal(table):
    ann, fan = table.players[0], guest("Fan")
    table.disconnect(table.connect(fan))
    table.send(ann, "lock", locked=True)
    table.disconnect(table.connect(fan))
    table.send(ann, "lock", locked=False), table.join(fan), table.connect(fan)
    table.send(ann, "lock", locked=True), table.send(fan, "leave")
    with pytest.raises(Refused, match="room_locked"):
        table.connect(fan)


def test_strangers_in_a_public_race_and_its_rematch_see_a_made_up_name(clock):
    anna, listed = guest("Anna Puig"), member("Listed")
    race, _ = (Table.entered(clock, player, "/race-now/", level="easy") for player in (anna, listed))
    race.connect(anna), race.connect(listed), race.wait(6), race.wait(3)
    race.send(anna, "rename", name="Anna Puig Soler")
    race.win(anna).win(listed)
    rematch = Table.entered(clock, anna, f"/rivals/{listed.pk}/rematch/")
    assert [seat["name"] for seat in race.state(listed)["seats"]] == [made_up_name(anna.pk), "Listed"]
    assertContains(client_of(listed).get("/"), made_up_name(anna.pk))
    assert "Anna" not in json.dumps(rematch.state(listed))
    assert found_in(crawl(client_of(listed)), ["Anna"]) == set()

    accounts.change_account(listed.account, opted_out=True)
    assert "Listed" not in json.dumps(race.state(anna))


def test_a_hidden_name_is_gone_from_every_page_and_room(clock):
    table = Table.race(clock, "Ann", "Rudeguest").start()
    ann, rude = table.players
    table.win(rude).win(ann, 2)
    account = accounts.sign_up("Rudeword", PASSWORD, "", rude)
    link = f"/c/{challenges.issue(account.player, stored(table.game)).slug}/"
    assertContains(client_of(ann).get("/"), "Rudeword")
    accounts.change_account(account, hidden=True)
    pages = crawl(client_of(ann), link, f"/r/{table.code}/games/") | {"state": json.dumps(table.state(ann))}
    assert ("get", f"/r/{table.code}/report.csv") in pages
    assert found_in(pages, ["Rude"]) == set()


def test_a_removed_name_is_gone_from_every_page(table):
    ann, bob = table.start().players
    table.win(bob).win(ann, 2).send(ann, "remove", seat=table.seat(bob).id)
    assert found_in(crawl(client_of(ann), f"/r/{table.code}/games/"), ["Bob"]) == set()


def test_a_challenge_names_its_sender_to_whoever_is_sent_it_and_nothing_else_does(client, clock):
    ann = guest("Anna Puig")
    slug = Table.solo(clock, ann).win(ann).game.slug
    assertContains(client.get(f"/c/{challenges.issue(ann, Game.objects.get(slug=slug)).slug}/"), "Anna Puig")
    assertNotContains(client.get(f"/games/{slug}/"), "Anna Puig")


def test_templates_read_no_other_persons_name_by_themselves():
    """Those left are the viewer's own, a listed account's, a seat's, a class's pupils', or not people's."""
    allowed = {"score", "level", "colour", "form", "line", "subject", "guest", "guest_here", "player", "owner"}
    folder = PROJECT / "frontend" / "templates"
    read = {
        (path.name, found)
        for path in folder.rglob("*.html")
        for found in re.findall(r"([\w.]+)\.name\b", path.read_text())
    }
    assert {
        entry
        for entry in read
        if entry[1].rpartition(".")[2] not in allowed | {"choice", "me", "asked", "member", "pupil", "present", "first"}
    } == set()
    assert {page for page, found in read if found.endswith(".player") and "pupil" not in found} == {
        "name.html",
        "page.html",
    }


@pytest.mark.parametrize(
    "typed", ["anna.puig@example.org", "Anna <ANNA@Example.cat>", "anna @ gmail.com", "anna@gmail,com"]
)
def test_an_email_address_is_no_public_name(client, clock, typed):
    fields = {"password1": "plum-otter-carousel", "password2": "plum-otter-carousel"}
    assertContains(client.post("/accounts/signup/", {"username": typed, **fields}), "Put that under Email")
    assert client.post("/accounts/signup/", {"username": "P@ul", **fields}).status_code == 302

    stored = member(typed)
    slug = Table.solo(clock, stored).win(stored).game.slug
    for path in ("/leaderboards/easy/?ranking=best", f"/games/{slug}/"):
        assert "anna" not in client.get(path).text.lower()


def test_a_name_is_shown_to_those_who_were_there_together(clock):
    table = Table.race(clock, "Hosanna", "Removed", "Leaver")
    host, removed, leaver = table.start().players
    shared = table.win(host).win(removed).win(leaver).game.slug
    table.send(host, "remove", seat=table.seat(removed).id)
    table.send(leaver, "leave")
    clock.shift(60)
    table.join(later := guest("Latecomer"))
    table.send(host, "lock", locked=True)
    afterwards = table.start().win(host).win(later).game.slug

    def names_in(slug, viewer):
        text = client_of(viewer).get(f"/games/{slug}/").text.split("<main")[1]
        return [name for name in ("Hosanna", "Leaver", "Latecomer") if name in text]

    assert (names_in(shared, removed), names_in(afterwards, removed)) == (["Hosanna", "Leaver"], [])
    assert (names_in(shared, later), names_in(afterwards, later)) == (["Hosanna"], ["Hosanna", "Latecomer"])


def test_every_route_to_a_game_keeps_a_stranger_out_of_a_groups(client, clock):
    game = meet(clock, make_group(ann := guest("Ann")), ann).start().win(ann, 2).game
    routes = [
        str(route.pattern) for route in urlpatterns if "<slug:slug>" in str(route.pattern) and route.name != "challenge"
    ]
    assert len(routes) > 5
    for route in routes:
        path = "/" + re.sub("<id:[a-z]+>", "1", route.replace("<slug:slug>", game.slug))
        assert {client.get(path).status_code, client.post(path).status_code} - {405} == {404}, path
