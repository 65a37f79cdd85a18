"""Who gets into a group, what they are called there, and who owns it and its room."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games import limits
from games.models import Group
from games.rules import Refused
from games.services import accounts, scoring
from games.services.merging import merge_guest
from tests.support.groups import make_group, meet
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
DAY = 24 * 3600


def names_in(group, viewer):
    return [line["name"] for line in client_of(viewer).get(f"/g/{group.code}/table.json").json()["week"]]


def keep(table, player):
    return client_of(player).post("/groups/new/", {"title": "Kept", "level": "easy", "room": f"~{table.room.id}"})


def test_keeping_a_room_invites_its_people_and_one_tap_accepts(table):
    ann, bob = table.start().players
    table.win(ann).win(bob)
    assert "Keep this group" in client_of(bob).get(f"/games/{table.game.slug}/standing/").json()["html"]
    link = keep(table, bob).url
    group = Group.objects.get()
    assert names_in(group, bob) == ["Bob"]
    for path in ("/", "/groups/", f"/r/{table.code}/"):
        assertContains(client_of(ann).get(path), "Bob invites you")
        assertNotContains(client_of(ann).get(path), group.code)
    assert keep(table, ann).url == "/groups/"
    assert [client_of(ann).post(f"/groups/{group.pk}/invitation/").url for _ in range(2)] == [link, link]
    assert (names_in(group, bob), keep(table, ann).url) == (["Bob", "Ann"], link)


def test_only_members_learn_the_link(table):
    ann, bob = table.players
    table.join(cy := guest("Cy"))
    keep(table, ann)
    group = Group.objects.get()
    client_of(bob).post(f"/groups/{group.pk}/invitation/")
    removal = {"action": "remove", "new_link": "on"}
    link = client_of(ann).post(f"/g/{group.code}/members/{bob.memberships.get().pk}/", removal).url
    assert group.code not in link
    table.join(stranger := guest("Stranger"))
    for outsider in (bob, cy, stranger):
        assertContains(keep(table, outsider), "already kept as a group", status_code=400)
        assert client_of(outsider).post(f"/groups/{group.pk}/invitation/").status_code == 403


def test_its_page_lists_champions_from_the_match_that_it_was_kept_from(table, clock):
    ann, bob = table.start(rounds=1).players
    table.win(bob, 2).win(ann, 3)
    keep(table, ann)
    group = Group.objects.get()

    def champions():
        matches = client_of(ann).get(f"/g/{group.code}/").context["members"].latest_matches()
        return [person.called for match in matches for person in match.champions]

    assert champions() == ["Not in the group"]
    client_of(bob).post(f"/groups/{group.pk}/invitation/")
    table.start().win(bob, 2).win(ann, 3)
    meet(clock, group, ann, bob).start(rounds=1).win(ann, 2).win(bob, 3)
    assert champions() == ["Ann", "Bob"]


def test_its_owner_owns_its_room_whoever_comes_first(clock):
    group = make_group(mum := guest("Mum"), child := guest("Child"), avi := guest("Avi"))
    room = meet(clock, group, child, avi)
    room.connect(child)
    assert room.state(child)["room"].items() >= {"host": room.seat(child).id, "owner": None}.items()
    room.start(level="hard").resign(child).resign(avi)
    for other in (mum, avi):
        with pytest.raises(Refused, match="not_owner"):
            room.send(child, "remove", seat=room.seat(other).id)
    assert [client_of(one).get(f"/r/{room.code}/report/").status_code for one in (child, mum)] == [403, 200]

    client_of(mum).post(f"/g/{group.code}/members/{avi.memberships.get().pk}/", {"action": "hand_over"})
    assert room.room.owner == room.seat(avi)


def test_someone_who_has_left_is_named_nowhere_in_it(clock):
    group = make_group(mum := guest("Mum"), gone := guest("Gonzalo"), listed := member("Gonzala"))
    room = meet(clock, group, mum, gone, listed).start().win(gone, 2).win(listed, 3).win(mum, 4)
    for leaver in (gone, listed):
        client_of(leaver).post(f"/g/{group.code}/leave/")
    client_of(new := member("Newcomer")).post(f"/g/{group.code}/join/")
    accounts.change_account(new.account, opted_out=True)
    meet(clock, group, new)
    for path in (f"/r/{room.code}/games/", f"/games/{room.game.slug}/"):
        assertNotContains(client_of(new).get(path), "Gonzal")
    assertContains(client_of(new).get(f"/games/{room.game.slug}/"), "Mum")
    assert "Gonzal" not in str(room.state(new))
    assert [client_of(one).get("/players/Newcomer/").status_code for one in (mum, gone)] == [200, 404]


def test_a_members_name_changes_only_in_that_group_and_when_asked(clock):
    family, club = make_group(anna := guest("Anna"), guest("Ben")), make_group(guest("Coach"), title="Club")
    tablet, join = client_of(anna), f"/g/{club.code}/join/"
    assertContains(tablet.post(join, {"name": "Ben"}), "Are you Anna, or someone else?", status_code=400)
    tablet.post(join, {"name": "Ben", "who": "me"})
    tablet.post("/rooms/new/", {"level": "easy", "name": "Annie"})
    accounts.sign_up("Anna Puig", "a password", "", anna)
    anna.refresh_from_db()
    assert (names_in(family, anna), names_in(club, anna)) == (["Anna", "Ben"], ["Coach", "Ben"])

    room, rename = meet(clock, family, anna), f"/g/{family.code}/name/"
    assertContains(client_of(anna).post(rename, {"name": "ben"}), "already has that name", status_code=400)
    client_of(anna).post(rename, {"name": "Mum"})
    assert (names_in(family, anna), room.seat(anna).name) == (["Mum", "Ben"], "Mum")


def test_someone_else_at_a_members_tablet_joins_as_themselves():
    family, club = make_group(anna := guest("Anna")), make_group(coach := guest("Coach"), title="Club")
    tablet = client_of(anna)
    tablet.post(f"/g/{club.code}/join/", {"name": "Ben", "who": "someone_else"})
    assert (names_in(club, coach), tablet.get(f"/g/{family.code}/table.json").status_code) == (["Coach", "Ben"], 403)


def test_a_member_takes_over_from_an_owner_who_has_been_away_for_30_days(clock):
    group = make_group(mum := guest("Mum"), pau := guest("Pau"))
    take_over = f"/g/{group.code}/take-over/"
    clock.shift(20 * DAY)
    client_of(mum).get("/")
    clock.shift(29 * DAY)
    assert client_of(pau).post(take_over).status_code == 403
    clock.shift(DAY)
    assert Client().post(take_over).status_code == 403
    assertContains(client_of(pau).get(f"/g/{group.code}/"), "Take the group over")
    client_of(pau).post(take_over)
    client_of(pau).post(f"/g/{group.code}/title/", {"title": " Pau's  people "})
    group.refresh_from_db()
    assert (group.owner, group.title, group.room.title) == (pau, "Pau's people", "Pau's people")
    assert (names_in(group, mum), group.room.owner.player) == (["Mum", "Pau"], pau)


def test_a_merge_may_pass_the_limit_on_groups_and_loses_none(monkeypatch):
    monkeypatch.setattr(limits, "GROUPS_PER_PLAYER", 2)
    phone, ann = guest("Phone"), member("Ann")
    for number, owner in enumerate([phone, phone, ann, ann]):
        make_group(owner, title=f"Group {number}")
    merge_guest(phone, ann)
    assert len(client_of(ann).get("/groups/").context["groups"]) == 4
    refused = client_of(ann).post("/groups/new/", {"title": "Fifth", "level": "easy"})
    assertContains(refused, "only while you are in fewer than", status_code=400)


def test_home_leads_with_the_groups_code(clock):
    make_group(mum := guest("Mum"))
    Table.solo(clock, mum, "hard")
    assert client_of(mum).get("/").context["level"] == "easy"
    Table.daily(clock, mum, "hard").win(mum)
    assert re.search(r"#\d+ · Hard", client_of(mum).get("/").text)


def test_a_public_profile_has_no_figure_from_a_groups_race(client, clock):
    group = make_group(ann := member("Ann"), pau := guest("Pau"))
    Table.solo(clock, ann).win(ann, 5)
    meet(clock, group, ann, pau).start(rounds=1).win(ann, 2).win(pau, 3)
    scoring.score_all()

    def figures(viewer):
        page, more = (viewer.get(f"/players/Ann/{query}").context for query in ("", "?more"))
        return len(page["page"].items), len(page["points"]), more["best"].rows, more["races_won"], more["matches_won"]

    assert (figures(client), figures(client_of(ann))) == ((1, 1, 5, 0, 0), (2, 2, 2, 1, 1))
