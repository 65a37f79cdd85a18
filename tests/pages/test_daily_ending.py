"""A daily code ends with the player's own people."""

from datetime import timedelta

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Account, Group
from games.services import erasing, striking
from games.store.closing import close_weeks_of
from tests.support.groups import enter, make_class, make_group
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def ending(table, player):
    html = client_of(player).get(f"/games/{table.game.slug}/standing/").json()["html"]
    return " ".join(strip_tags(html.replace("><", "> <")).split())


def test_it_shows_the_group_and_how_the_week_stands(clock):
    ann, bob, cai = guest("Ann"), guest("Bob"), guest("Cai")
    group = make_group(ann, bob, cai)
    first = Table.daily(clock, ann).win(ann, 5)
    assert "this week" not in ending(first, ann)
    second = Table.daily(clock, bob).win(bob, 3)
    assert "The Puigs Bob 3 rows You 5 rows Cai" in ending(first, ann)
    assert "You are 2 rows behind Bob this week." in ending(first, ann)
    assert "You lead this week, 2 rows ahead of Ann." in ending(second, bob)
    third = Table.daily(clock, cai).win(cai, 3)
    assertContains(client_of(cai).get("/daily/easy/"), "You and Bob share the lead this week.")

    striking.set_struck(third.game.id, struck=True)
    erasing.leave_group(group, bob)
    assert "The Puigs You 5 rows Cai Not cracked" in ending(first, ann)
    assert "Bob" not in ending(first, ann)


def test_without_a_group_it_shows_friends_and_never_a_stranger(clock):
    ann, bob, hidden, stranger = guest("Ann"), guest("Bob"), member("Hidden"), member("Stranger")
    Table.race(clock, ann, bob, hidden).start().win(ann).win(bob).win(hidden)
    Account.objects.filter(player=hidden).update(hidden=True)
    own = Table.daily(clock, ann).win(ann, 4)
    for player in (hidden, stranger):
        Table.daily(clock, player).win(player, 2)
    assert "Friends" not in ending(own, ann)
    Table.daily(clock, bob).win(bob, 3)
    assert "Friends Bob 3 rows You 4 rows You are 1 row behind Bob this week." in ending(own, ann)


def test_a_pupil_sees_their_class_and_is_always_among_those_shown(clock):
    _, pupils = make_class(member("Marta"), *(f"{letter}ana" for letter in "ABCDEFGHIJ"))
    for rows, pupil in enumerate(pupils, start=1):
        table = Table.daily(clock, pupil.player).win(pupil.player, rows)
    assert "Gana 7 rows You 10 rows" in ending(table, pupils[-1].player)
    assertNotContains(enter(pupils[0]).get("/daily/easy/"), "Jana")


def test_a_missed_day_that_can_still_be_played_is_offered(clock):
    Table.daily(clock, ann := guest("Ann")).win(ann, 2)  # on a Friday, at noon
    clock.shift(2 * DAY - timedelta(hours=2))
    sunday, offer = Table.daily(clock, ann).win(ann, 2), "You can still play Saturday's code"
    assert offer in ending(sunday, ann)
    assertContains(client_of(ann).get("/"), offer), assertContains(client_of(ann).get("/"), "2-day streak")
    assertNotContains(client_of(guest("New")).get("/daily/easy/"), offer)
    saturday = client_of(ann).get("/").context["number"] - 1
    Table.entered(clock, ann, "/daily/play/", level="easy", number=saturday).win(ann, 2)
    assertNotContains(client_of(ann).get("/"), offer), assertContains(client_of(ann).get("/"), "3-day streak")


def test_a_link_from_further_east_previews_as_its_own_code(client, clock):
    today = client.get("/daily/easy/").context["number"]
    page = client.get(f"/daily/easy/{today + 1}/")
    assertContains(page, f"Daily code #{today + 1} · Easy"), assertContains(page, "has not begun where you are")
    assert page.context["number"] == today


def test_last_weeks_cup_is_announced_to_those_who_were_there(clock):
    ann, bob, late = guest("Ann"), guest("Bob"), guest("Late")
    group = make_group(ann, bob)
    Table.daily(clock, ann).win(ann, 2), Table.daily(clock, bob).win(bob, 3)
    clock.shift(3 * DAY), close_weeks_of(Group.objects.all())
    client_of(late).post(f"/g/{group.code}/join/")
    assertContains(client_of(ann).get("/"), "You win the cup!")
    assertContains(client_of(bob).get(f"/g/{group.code}/"), "Ann wins the cup!")
    assertNotContains(client_of(late).get("/"), "the cup!")
    erasing.leave_group(group, ann)
    assertNotContains(client_of(bob).get("/"), "the cup!")
