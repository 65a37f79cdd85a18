import csv

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Board, Game, Group, Player, Room
from games.rules import Refused
from games.services import accounts, scoring
from games.sessions.identity import player_of_session
from tests.support.groups import enter, make_class, meet
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def teacher(clock):
    return member("Marta")


def who_is(tablet):
    player = player_of_session(tablet.cookies["sessionid"].value)
    return player and player.name


def names_in(group, teacher):
    return [pupil["name"] for pupil in client_of(teacher).get(f"/g/{group.code}/pupils.json").json()["pupils"]]


def everything_stored():
    return "".join(
        serializers.serialize("python", model.objects.all()).__repr__()
        for model in apps.get_app_config("games").get_models()
    )


def test_a_class_needs_an_account_and_takes_only_listed_pupils(client, teacher):
    assertContains(
        client.post("/groups/new/", {"title": "4B", "level": "easy", "kind": "class", "name": "Eve"}),
        "needs an account",
        status_code=400,
    )
    assert Player.objects.count() == 1
    group, [aina] = make_class(teacher, "Aina")
    assert client.post(f"/g/{group.code}/join/", {"name": "Eve"}).status_code == 403
    for visitor in (client, enter(aina)):
        for tail in ("pupils.json", "report.csv"):
            assert visitor.get(f"/g/{group.code}/{tail}").status_code == 403
        assert visitor.get(f"/g/{group.code}/cards/").status_code != 200


def test_the_teacher_sees_the_list_first_and_is_asked_about_equal_names(teacher):
    group, _ = make_class(teacher, "Aina")
    desk, path = client_of(teacher), f"/g/{group.code}/pupils/"
    page = desk.post(path, {"names": "Name\n1. Marc Roca\n2. Marc Vila\n3. aina", "preview": "on"})
    assertContains(page, "Left out as a heading: Name"), assertContains(page, "Already in the class")
    shortened = desk.post(path, {"name": ["Marc Roca", "Marc Vila", "aina"], "preview": "first_names"})
    assert [name for name, *_ in shortened.context["lines"]] == ["Marc R.", "Marc V.", "aina"]
    assertContains(desk.post(path, {"names": "Marc\nPol\nmarc"}), "here twice", count=2, status_code=400)
    assertContains(desk.post(path, {"names": "\n".join(f"Pupil{n}x" for n in range(50))}), "up to 50", status_code=400)
    assert names_in(group, teacher) == ["Aina"]
    for _ in range(2):
        desk.post(path, {"name": ["Marc R.", " ", "Èlia", "aina"]})
    assert names_in(group, teacher) == ["Aina", "Èlia", "Marc R."]


def test_five_wrong_keys_make_only_that_pupil_wait(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    for _ in range(2):
        assert [enter(aina, key="0000").answer.status_code for _ in range(5)] == [400] * 5
        assertContains(enter(aina).answer, "Wait 10 minutes", status_code=400)
        assert who_is(enter(biel)) == "Biel"
        clock.shift(600)
        assert who_is(enter(aina, key=" ".join(map(str, aina.key)))) == "Aina"
    [enter(aina, key="0000") for _ in range(5)]
    client_of(teacher).post(f"/g/{group.code}/members/{aina.pk}/", {"action": "unblock"})
    assert who_is(enter(aina)) == "Aina"


def test_a_pupils_session_ends_with_the_browser_an_idle_hour_or_a_new_card(teacher, clock):
    group, [aina] = make_class(teacher, "Aina")
    tablet = enter(aina)
    assert tablet.answer.cookies["sessionid"]["max-age"] == ""
    for _ in range(2):
        clock.shift(3000), tablet.post("/still-here/")
    assert who_is(tablet) == "Aina"
    clock.shift(3601)
    assert (who_is(tablet), tablet.get("/solo/").url) == (None, f"/g/{group.code}/")

    tablet = Client()
    tablet.get(f"/card/{aina.card}/")
    assert "sessionid" not in tablet.cookies
    tablet.post(f"/card/{aina.card}/")
    assert who_is(tablet) == "Aina"
    client_of(teacher).post(f"/g/{group.code}/members/{aina.pk}/", {"action": "renew"})
    assert (who_is(tablet), Client().post(f"/card/{aina.card}/").status_code) == (None, 404)


def test_a_teacher_is_logged_out_by_a_pupil_and_a_guest_comes_back_after_one(teacher):
    group, [aina] = make_class(teacher, "Aina")
    desk = enter(aina, client_of(teacher))
    desk.post("/hand-over/")
    assert desk.get(f"/g/{group.code}/pupils.json").status_code == 403
    at_home = enter(aina, client_of(guest("Brother")))
    del at_home.cookies["sessionid"]  # the browser closes
    assertContains(at_home.get("/"), "Brother")
    at_home.post("/accounts/logout/")
    assertNotContains(at_home.get("/"), "Brother")


def test_a_pupil_is_seated_if_a_lesson_is_on_and_never_hosts(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    assert enter(aina).answer.url == f"/g/{group.code}/"
    lesson = meet(clock, group, aina.player, teacher)
    projector = lesson.connect(teacher)
    assert enter(biel).answer.url == enter(biel).answer.url == f"/r/{lesson.code}/"
    assert [(seat.name, seat.watching) for seat in lesson.room.seated()] == [
        ("Aina", False),
        ("Marta", True),
        ("Biel", False),
    ]
    with pytest.raises(Refused, match="no_such_seat"):
        lesson.send(teacher, "hand_over", seat=lesson.seat(aina.player).id)
    lesson.connect(aina.player), lesson.disconnect(projector), lesson.wait(120)
    assert lesson.room.hosting.host == lesson.seat(teacher).id
    lesson.send(teacher, "leave")
    assert lesson.room.hosting.host is None


def test_a_pupil_sees_nothing_public_and_is_offered_nothing(teacher, clock, table):
    group, [aina] = make_class(teacher, "Aina")
    Table.daily(clock, known := member("Known")).win(known)
    public = Table.solo(clock, known).win(known).game.slug
    tablet, own = enter(aina), Table.solo(clock, aina.player).win(aina.player)
    for path in (
        "/",
        "/leaderboards/",
        "/players/Known/",
        "/accounts/signup/",
        "/groups/",
        "/challenges/",
        "/admin/",
        "/rooms/new/",
    ):
        assert tablet.get(path).url == f"/g/{group.code}/"
    for path in (
        "/race-now/",
        "/rooms/new/",
        "/accounts/signup/",
        f"/r/{table.code}/join/",
        f"/games/{own.game.slug}/challenge/",
    ):
        assert tablet.post(path, {"level": "easy"}).status_code == 403
    assert (tablet.get(f"/games/{public}/").status_code, Client().get(f"/games/{own.game.slug}/").status_code) == (
        404,
        404,
    )
    lesson = meet(clock, group, aina.player)
    for path in (
        f"/g/{group.code}/",
        "/solo/",
        "/daily/easy/",
        "/games/",
        f"/r/{own.code}/",
        f"/r/{lesson.code}/",
        f"/games/{own.game.slug}/",
    ):
        page = tablet.get(path)
        assertContains(page, 'action="/hand-over/"')
        for offer in (
            "Known",
            "/accounts/signup/",
            "/leaderboards/",
            "/challenges/",
            "/race-now/",
            "copy-link",
            "/carry-on/",
        ):
            assertNotContains(page, offer, msg_prefix=path)


def test_pupils_on_one_tablet_do_not_unrank_each_other(teacher, clock):
    _, pupils = make_class(teacher, "Aina", "Biel")
    tablet = Client()
    for pupil in pupils:
        enter(pupil, tablet).post("/daily/play/", {"level": "easy"})
    assert list(Board.objects.values_list("ranked", flat=True)) == [True, True]


def test_the_report_has_pupils_by_weeks_and_absence_is_no_failure(teacher, clock):
    group, pupils = make_class(teacher, "=Aina", "Biel", "Carla")
    aina, biel, carla = (pupil.player for pupil in pupils)
    for week, rows in enumerate((7, 1)):
        lesson = meet(clock, group, teacher, aina, biel, carla)
        sockets = [lesson.connect(player) for player in (teacher, aina, biel, *[carla][week:])]
        for _ in range(5):
            lesson.start().win(aina, rows).win(biel, 6)
            lesson.send(teacher, "end", game=lesson.game.id)
        list(map(lesson.disconnect, sockets)), clock.shift(7 * 24 * 3600)
    scoring.score_all()
    lines = client_of(teacher).get(f"/g/{group.code}/report/").context["lines"]
    assert [(line.progress, [cell and cell.games for cell in cells]) for line, cells in lines] == [
        ("improving", [5, 5]),
        ("stuck", [5, 5]),
        ("too_few_games", [None, None]),
    ]
    text = (
        client_of(teacher)
        .get(f"/g/{group.code}/report.csv", headers={"Accept-Language": "ca"})
        .content.decode("utf-8-sig")
    )
    first = next(csv.DictReader(text.splitlines(), delimiter=";"))
    assert (first["week"], first["pupil"], first["games"], first["contradictions"]) == (
        "2027-01-11",
        "'=Aina",
        "5",
        "25",
    )
    assert float(first["rows_without_luck"].replace(",", ".")) == pytest.approx(
        lines[0][1][0].rows_without_luck, abs=0.005
    )


@pytest.mark.parametrize("how", ["remove", "delete", "account"])
def test_erasing_leaves_neither_name_nor_game(teacher, clock, how):
    group, [aina, biel] = make_class(teacher, "Aina Zaragüeta", "Biel")
    pupil = aina.player
    Table.daily(clock, pupil).win(pupil), Table.solo(clock, pupil).win(pupil), Table.solo(clock, pupil, "hard")
    lesson = meet(clock, group, teacher, pupil, biel.player)
    lesson.send(teacher, "add_bot", strength="casual"), lesson.send(teacher, "remove", seat=max(lesson.room.seats))
    lesson.start(rounds=1).win(pupil).win(biel.player, 2), scoring.score_all()
    lesson.start(secret_by="turns").set_code(pupil, [0, 1, 2, 3]).connect(pupil)
    tablet = enter(aina)
    assert "Zaragüeta" in everything_stored()

    if how == "remove":
        client_of(teacher).post(f"/g/{group.code}/members/{aina.pk}/", {"action": "remove"})
        lesson.win(biel.player)
        assert [seat["name"] for seat in lesson.state(teacher)["seats"]] == ["Marta", "Biel"]
        assert list(Board.objects.values_list("player__name", flat=True)) == ["Biel", "Biel"]
        assert client_of(teacher).get(f"/r/{lesson.code}/report/").status_code == 200
    else:
        if how == "delete":
            client_of(teacher).post(f"/g/{group.code}/delete/", {"title": "4b"})
        else:
            accounts.delete_account(teacher.account)
        assert [model.objects.count() for model in (Group, Room, Game, Player)] == [0, 0, 0, 1]
    assert ("Zaragüeta" in everything_stored(), who_is(tablet)) == (False, None)
