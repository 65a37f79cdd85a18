import json
from datetime import UTC, datetime

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games import limits
from games.models import Account, Game, Group, Player, Record, WeekResult
from games.play import commands
from games.rules import Refused
from games.services import erasing, housekeeping, scoring, striking
from games.services.merging import merge_guest
from tests.support.groups import make_group, meet
from tests.support.tables import Table, client_of, downloaded, guest, member

pytestmark = pytest.mark.django_db


def table_of(group, player, tz="UTC"):
    return client_of(player).get(f"/g/{group.code}/table.json", {"tz": tz}).json()


def points_of(group, player, tz="UTC"):
    return [(line["name"], line["points"]) for line in table_of(group, player, tz)["week"]]


def test_a_visitor_makes_a_group_and_another_joins_by_its_link_and_a_name(clock):
    mum, pau = Client(), Client()
    link = mum.post("/groups/new/", {"title": " The  Puigs ", "level": "Easy", "name": "Mum"}).url
    assert mum.post("/groups/new/", {"title": "The Puigs", "level": "easy"}).url == link
    assertNotContains(pau.get(link), "Mum")
    assert pau.get(f"{link}table.json").status_code == 403
    assertContains(pau.post(f"{link}join/", {"name": " mum"}), "already has that name", status_code=400)
    assert [pau.post(f"{link}join/", {"name": "Pau"}).url for _ in range(2)] == [link, link]
    assert pau.get(f"{link.lower()}table.json").json() == {
        "today": [],
        "week": [{"name": "Mum", "points": 0}, {"name": "Pau", "points": 0}],
    }
    code = link.split("/")[2]
    for typed in (f"{code[:4]} {code[4:8]}-{code[8:]}".lower(), f"Join us! http://testserver{link}"):
        assert pau.get("/join/", {"code": typed}).url == link
    assert list(pau.get(f"{link}table.json?tz=Mars").json()["errors"]) == ["tz"]


def cups_in(group, viewer):
    return {line.person.called: line.cups for line in client_of(viewer).get(f"/g/{group.code}/").context["week"]}


def test_the_week_adds_rows_saved_by_each_daily_codes_own_date(clock):
    mum, avi = guest("Mum"), member("Avi")
    group, other = make_group(mum, avi), make_group(avi, title="Club")
    Table.daily(clock, mum).win(mum, 4)
    Table.daily(clock, avi, "hard").win(avi, 2)
    meet(clock, group, mum, avi).start().win(mum, 6).win(avi, 5)
    assert points_of(group, mum) == [("Mum", 7), ("Avi", 0)]

    clock.move_to(datetime(2027, 1, 17, 20, tzinfo=UTC))  # Sunday, and in Auckland Monday
    Table.daily(clock, mum, tz="Pacific/Auckland").win(mum, 1)
    Table.daily(clock, avi).win(avi, 2)
    assert points_of(group, mum) == [("Avi", 9), ("Mum", 7)]
    assert points_of(group, mum, "Pacific/Auckland") == [("Mum", 10), ("Avi", 0)]
    assert table_of(other, avi)["today"] == [{"name": "Avi", "status": "won", "rows": 2}]


def test_a_cup_takes_two_players_and_then_only_an_operator_moves_it(clock):
    mum, avi = guest("Mum"), member("Avi")
    group, alone = make_group(mum, avi), make_group(avi, title="Club")
    Table.daily(clock, mum).win(mum, 4)
    best = Table.daily(clock, avi).win(avi, 2).game
    clock.move_to(datetime(2027, 1, 18, 11, 59, tzinfo=UTC))
    assert cups_in(group, mum) == {"Mum": 0, "Avi": 0}
    clock.shift(60)
    assert (cups_in(group, mum), cups_in(alone, avi)) == ({"Mum": 0, "Avi": 1}, {"Avi": 0})

    striking.set_struck(best.id, struck=True)
    housekeeping.close_what_is_over()
    assert cups_in(group, mum) == {"Mum": 0, "Avi": 1}
    operator = client_of(Account.objects.create_superuser("Operator").player)
    assertContains(operator.get("/admin/games/weekresult/?q=avi"), "The Puigs")
    cup = WeekResult.objects.get(cup=True)
    operator.post("/admin/games/weekresult/", {"action": "take_away", "_selected_action": cup.pk})
    assert cups_in(group, mum) == {"Mum": 0, "Avi": 0}


def test_a_newcomer_wins_no_earlier_week(clock):
    group, late = make_group(mum := guest("Mum"), avi := guest("Avi")), guest("Late")
    for player, rows in ((mum, 8), (avi, 9), (late, 1)):
        Table.daily(clock, player).win(player, rows)
    clock.shift(7 * 24 * 3600)
    client_of(late).post(f"/g/{group.code}/join/")
    assert cups_in(group, late) == {"Mum": 1, "Avi": 0, "Late": 0}


def test_past_weeks_come_a_few_at_a_time(clock):
    group = make_group(mum := guest("Mum"))
    for week in range(7):
        Table.daily(clock, mum).win(mum, week + 1)
        clock.shift(7 * 24 * 3600)
        if week == 3:
            housekeeping.close_what_is_over()
    pages = [client_of(mum).get(f"/g/{group.code}/weeks/?page={page}").context["weeks"] for page in (1, 2)]
    assert [[lines[0].points for _, lines in page] for page in pages] == [[4, 5, 6, 7, 8], [9, 10]]


def test_pegs_are_shown_to_members_who_have_cracked_the_code(clock):
    mum, pau, stranger = guest("Mum"), guest("Pau"), guest("Stranger")
    group = make_group(mum, pau)
    played = Table.daily(clock, mum).win(mum, 3)
    Table.daily(clock, stranger).win(stranger)

    def seen_by(player):
        replay = client_of(player).get(f"/games/{played.game.slug}/").context["replay"]
        review = client_of(player).get(f"/games/{played.game.slug}/review/{played.seat(mum).id}/")
        return replay.secret is not None, replay.subject.rows[0].pegs is not None, review.status_code == 200

    own = Table.daily(clock, pau)
    own.guess(pau, own.miss)
    assert seen_by(pau) == seen_by(stranger) == (False,) * 3
    assertNotContains(client_of(pau).get(f"/g/{group.code}/"), played.game.slug)
    own.win(pau)
    assert (seen_by(pau), seen_by(stranger)) == ((True,) * 3, (False,) * 3)
    assertContains(client_of(pau).get(f"/games/{played.game.slug}/"), "Mum")


def test_a_stranger_finds_no_trace_of_its_room_or_races(client, clock):
    ann, pau, stranger = member("Ann"), guest("Pau"), guest("Stranger")
    group = make_group(ann, pau)
    race = meet(clock, group, ann, pau).start().win(ann).win(pau, 2)
    scoring.score_all()
    slug, seat = race.game.slug, race.seat(ann).id
    for outsider in (client, client_of(stranger)):
        for tail in ("", "watch/", "screen/", "qr.svg", "games/", "report/", "someone-else/"):
            assertNotContains(outsider.get(f"/r/{race.code}/{tail}"), group.title, status_code=403)
        assert outsider.post(f"/r/{race.code}/join/", {"name": "Eve"}).status_code == 403
        for tail in ("", "discuss/", f"review/{seat}/"):
            assert (
                outsider.get(f"/games/{slug}/{tail}").status_code
                == outsider.get(f"/games/{slug.upper()}/{tail}").status_code
                == 404
            )
        for path in ("/players/Ann/", "/players/Ann/?page=1", "/leaderboards/easy/?ranking=best"):
            assertNotContains(outsider.get(path), slug)
    for refused in (lambda: race.join(stranger), lambda: race.connect(stranger), lambda: race.connect(None)):
        with pytest.raises(Refused, match="members_only"):
            refused()
    assert client_of(ann).post(f"/games/{slug}/challenge/").status_code == 403
    assertContains(client_of(pau).get(f"/games/{slug}/"), "Ann")
    assert (client_of(ann).get("/players/Ann/?more").context["races_won"], Record.objects.count()) == (1, 0)


def test_its_room_starts_afresh_after_some_hours(clock):
    group = make_group(mum := guest("Mum"))
    room = meet(clock, group, mum).start(rounds=3).win(mum)
    room.wait(3600), room.connect(mum)
    assert (room.state(mum)["game"]["phase"], room.seat(mum).points) == ("over", 10)
    room.wait(7 * 24 * 3600), room.connect(mum)
    assert (room.state(mum)["game"], room.state(mum)["match"], room.seat(mum).points) == (None, None, 0)
    assert room.start().game.number == 2


def test_home_says_who_is_waiting(clock):
    group = make_group(mum := guest("Mum"), pau := guest("Pau"))
    room = meet(clock, group, mum)
    socket = room.connect(mum)
    assertContains(client_of(pau).get("/"), "Mum is waiting in the room")
    room.disconnect(socket)
    assertNotContains(client_of(pau).get("/"), "is waiting")


def test_the_owner_removes_changes_the_link_hands_over_and_deletes(clock):
    mum, pau, avi = guest("Mum"), guest("Pau"), guest("Avi")
    group = make_group(mum, pau, avi)
    race = meet(clock, group, mum, pau, avi).start()
    link, stays = f"/g/{group.code}/", {stay.player: stay.pk for stay in group.members.all()}
    assert client_of(pau).post(f"{link}members/{stays[avi]}/", {"action": "remove"}).status_code == 403
    client_of(mum).post(f"{link}members/{stays[avi]}/", {"action": "remove"})
    assert (race.seat(avi).is_seated, client_of(avi).get(f"/r/{race.code}/").status_code) == (False, 403)

    new_link = client_of(mum).post(f"{link}link/").url
    assert client_of(avi).post(f"{link}join/").status_code == 404
    client_of(mum).post(f"{new_link}members/{stays[pau]}/", {"action": "hand_over"})
    assert client_of(mum).post(f"{new_link}delete/", {"title": "The Puigs"}).status_code == 403
    assertContains(client_of(pau).post(f"{new_link}delete/", {"title": "Puigs"}), "not its title", status_code=400)
    client_of(pau).post(f"{new_link}delete/", {"title": "the puigs "})
    assert (Group.objects.count(), Game.objects.count(), Player.objects.count()) == (0, 1, 3)


def test_it_outlives_its_owners_account_and_housekeeping(clock):
    ann, pau = member("Ann"), guest("Pau")
    group = make_group(ann, pau)
    Table.daily(clock, ann).win(ann, 3)
    [exported] = json.loads(downloaded(client_of(ann).get("/accounts/games.json")))["groups"]
    assert (exported["members"], exported["weeks"][0]["table"][0]) == (["Ann", "Pau"], {"name": "Ann", "points": 8})
    erasing.erase_player(ann)
    clock.shift(400 * 24 * 3600), housekeeping.tidy()
    assert client_of(pau).get(f"/g/{group.code}/").context["is_owner"]
    assert meet(clock, group, pau).seat(pau).is_seated
    client_of(pau).post(f"/g/{group.code}/leave/")
    assert not Group.objects.exists()


def test_a_guest_who_logs_in_keeps_one_line(clock):
    phone, ann = guest("Annie"), member("Ann")
    group = make_group(phone, ann)
    Table.daily(clock, phone).win(phone, 4), meet(clock, group, phone, ann).start().win(phone, 5).resign(ann)
    merge_guest(phone, ann)
    assert (points_of(group, ann), Group.objects.get().owner) == ([("Ann", 7)], ann)


def test_a_full_group_says_so(clock, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS_PER_GROUP", 2)
    group = make_group(guest("Mum"), guest("Pau"))
    assertContains(client_of(guest("Avi")).post(f"/g/{group.code}/join/"), "can have up to", status_code=400)


def test_deleting_a_plain_room_takes_its_link_and_names_but_not_its_games(table, client):
    ann, bob = table.start().players
    slug = table.win(ann).win(bob).game.slug
    table.start().connect(bob)
    assert client_of(bob).post(f"/r/{table.code}/delete/").status_code == 403
    client_of(ann).post(f"/r/{table.code}/delete/")
    assert client.get(f"/r/{table.code}/").status_code == 404
    page = client_of(ann).get(f"/games/{slug}/")
    assertContains(page, "Ann"), assertNotContains(page, "Bob")
    assert client_of(ann).get("/").context["recent_rooms"] == []
    with pytest.raises(Refused, match="no_such_room"):
        table.ask(commands.Read())


def test_a_large_group_opens_one_past_day_at_a_time(clock):
    group = make_group(owner := guest("Mum"), *(guest(f"Cousin {number}") for number in range(20)))
    for _ in range(2):
        Table.daily(clock, owner).win(owner)
        clock.shift(24 * 3600)

    def days(query=""):
        return client_of(owner).get(f"/g/{group.code}/weeks/{query}").context["days"]

    assert ["attempts" in day for day in days()] == [True, False]
    assert ["attempts" in day for day in days(f"?day={days()[1]['day']}")] == [False, True]
