import csv
import re

import pytest
from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games import limits
from games.models import Account, Board, Game, Group, Player, Room, Training
from games.rules import Refused
from games.services import erasing, scoring
from games.sessions.identity import player_of_session
from tests.support.groups import enter, make_class, meet
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def teacher(clock):
    return member("Marta")


def who_is(tablet):
    player = player_of_session(tablet.cookies[settings.SESSION_COOKIE_NAME].value)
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
    page = desk.post(path, {"names": "Class 4B\nName\n1. Marc Roca\n2. Marc Vila\n3. aina puig", "preview": "on"})
    assertContains(page, "Class 4B"), assertContains(page, "Already in the class")
    assert [name for name, *_ in page.context["lines"]] == ["Marc R.", "Marc V.", "Aina"]
    in_full = desk.post(path, {"name": "x", "full_name": page.context["in_full"], "preview": "full_names"})
    assert [name for name, *_ in in_full.context["lines"]] == ["Marc Roca", "Marc Vila", "Aina"]
    assertContains(desk.post(path, {"names": "Marc\nPol\nmarc"}), "here twice", count=2, status_code=400)
    assertContains(desk.post(path, {"names": "\n".join(f"Pupil{n}x" for n in range(50))}), "up to 50", status_code=400)
    assert names_in(group, teacher) == ["Aina"]
    for _ in range(2):
        desk.post(path, {"name": ["Marc R.", " ", "Èlia", "aina"]})
    assert names_in(group, teacher) == ["Aina", "Èlia", "Marc R."]


def test_a_sheet_without_a_header_is_asked_about_and_no_note_is_kept(teacher):
    group, _ = make_class(teacher)
    desk, path, sheet = client_of(teacher), f"/g/{group.code}/pupils/", "\tŁucja\tNowak\tADHD\n2\tZoe\tPuig"
    assertContains(desk.post(path, {"names": sheet}), "Which are the names?", status_code=400)
    for unusable in (["other"] * 4, ["other", "first", "first", "other"], ["first"]):
        assertContains(desk.post(path, {"names": sheet, "column": unusable}), "which one column", status_code=400)
    assert names_in(group, teacher) == []
    answer = {"names": sheet, "column": ["other", "first", "surname", "other"]}
    page = desk.post(path, answer | {"preview": "on"})
    assert [name for name, *_ in page.context["lines"]] + page.context["in_full"] == [
        *("Łucja", "Zoe"),
        *("Łucja Nowak", "Zoe Puig"),
    ]
    desk.post(path, {"name": [name for name, *_ in page.context["lines"]]}), desk.post(path, answer)
    assert names_in(group, teacher) == ["Łucja", "Zoe"]


def test_a_list_with_surnames_first_can_be_read_the_other_way_round(teacher):
    group, _ = make_class(teacher)
    desk, path = client_of(teacher), f"/g/{group.code}/pupils/"
    pasted = {"names": "García López Anna\nPuig Serra Jordi", "preview": "on"}
    assertContains(desk.post(path, pasted), "These are not the first names")
    assertContains(desk.post(path, pasted | {"ask": "on"}), "Which are the names?", status_code=400)
    page = desk.post(path, pasted | {"column": "backwards"})
    assert [name for name, *_ in page.context["lines"]] == ["Anna", "Jordi"]


def tablet_at(group):
    """Its page has given it the cookie by which browsers are told apart."""
    tablet = Client()
    tablet.get(f"/g/{group.code}/")
    return tablet


def test_five_wrong_keys_make_only_that_pupil_wait_and_only_in_that_browser(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    tablet = tablet_at(group)
    assert [enter(aina, tablet, "0000").answer.status_code for _ in range(5)] == [400] * 5
    assertContains(enter(aina, tablet).answer, "Too many wrong keys", status_code=400)
    assertContains(client_of(teacher).get(f"/g/{group.code}/pupils/"), "Wrong keys", count=1)
    assert who_is(enter(biel, tablet)) == "Biel"
    assert who_is(enter(aina, tablet_at(group))) == "Aina"
    clock.shift(600)
    assert who_is(enter(aina, tablet, key=" ".join(map(str, aina.key)))) == "Aina"

    for _ in range(5):
        enter(biel, tablet, "0000")
    client_of(teacher).post(f"/g/{group.code}/members/{biel.pk}/", {"action": "unblock"})
    assert who_is(enter(biel, tablet)) == "Biel"


def test_a_browser_that_tries_everyones_key_is_stopped_and_the_pupils_get_in(teacher):
    group, pupils = make_class(teacher, "Aina", "Biel", "Carla", "Dani")
    prankster = tablet_at(group)
    for pupil in pupils * 5:
        enter(pupil, prankster, "0000")
    assert enter(pupils[-1], prankster).answer.status_code == 400
    assert [who_is(enter(pupil, tablet_at(group))) for pupil in pupils] == ["Aina", "Biel", "Carla", "Dani"]


def test_fresh_browsers_cannot_guess_on_and_close_neither_the_card_nor_the_classes_tablets(teacher):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    known = enter(biel, tablet_at(group))
    for _ in range(limits.WRONG_KEYS_PER_PUPIL):
        enter(aina, tablet_at(group), "0000")
    assert enter(aina, tablet_at(group)).answer.status_code == 400
    assert who_is(enter(aina, known)) == who_is(client_of(aina.player)) == "Aina"


def test_the_link_shows_first_names_with_an_initial_where_two_are_equal(teacher, client):
    group, _ = make_class(teacher, "Aina Puig", "Aina Vila", "Biel Soler", "Marc Roca", "Marc Riera")
    page = client.get(f"/g/{group.code}/")
    assert [name for _, name in page.context["pupils"]] == ["Aina P.", "Aina V.", "Biel", "Marc R.", "Marc R."]
    assert not re.search("Puig|Vila|Soler|Roca|Riera", page.text)


def test_handing_the_tablet_over_gives_the_seat_up_unless_the_pupil_has_moved_to_another(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    lesson = meet(clock, group, teacher)
    lesson.connect(teacher)
    left_behind, tablet = enter(biel), enter(aina)
    enter(biel)
    tablet.post("/hand-over/")
    left_behind.post("/hand-over/")
    assert [seat.name for seat in lesson.room.seated()] == ["Marta", "Biel"]


def test_a_lesson_a_week_later_has_only_those_who_come(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    lesson = meet(clock, group, teacher, aina.player, biel.player)
    clock.shift(7 * 24 * 3600)
    meet(clock, group, teacher)
    assert [seat.name for seat in lesson.room.seated()] == ["Marta"]
    lesson.connect(aina.player)  # a tab that was left open
    assert [seat.name for seat in lesson.room.seated()] == ["Marta", "Aina"]


def test_a_pupils_socket_gets_into_no_other_room(teacher, table):
    _, [aina] = make_class(teacher, "Aina")
    assertContains(client_of(aina.player).get(f"/r/{table.code}/"), "their own class", status_code=403)
    with pytest.raises(Refused, match="not_for_pupils"):
        table.connect(aina.player)


def test_a_tap_on_the_last_pupils_page_is_not_recorded_for_the_next(teacher):
    _, [aina, biel] = make_class(teacher, "Aina", "Biel")
    tablet = enter(aina)
    assertContains(tablet.get("/train/step/"), f'name="as_player" value="{aina.player.pk}"')
    enter(biel, tablet).post("/train/step/", {"seen": "nothing_counted", "as_player": aina.player.pk})
    assert not Training.objects.exists()


def test_removing_a_pupil_moves_no_cup_and_no_figure(teacher, clock):
    group, [aina, biel] = make_class(teacher, "Aina", "Biel")
    Table.daily(clock, aina.player).win(aina.player, 2)
    Table.daily(clock, biel.player).win(biel.player, 5)
    lesson = meet(clock, group, teacher, aina.player, biel.player).start(secret_by="turns")
    lesson.set_code(aina.player, [0, 1, 2, 3]).win(biel.player)
    clock.shift(7 * 24 * 3600)
    client_of(teacher).post(f"/g/{group.code}/members/{aina.pk}/", {"action": "remove"})
    [(_, lines)] = client_of(teacher).get(f"/g/{group.code}/weeks/").context["weeks"]
    assert [(line.person.called, line.points, line.cups) for line in lines] == [("Former player", 9, 1), ("Biel", 6, 0)]
    assert biel.player.boards.for_skill().count() == 1


def test_a_teacher_is_shown_her_classes_before_deleting_her_account_and_can_hand_one_over():
    marta, joan = member("Marta", PASSWORD), member("Joan")
    group, [aina] = make_class(marta, "Aina")
    desk, offer = client_of(marta), f"/g/{group.code}/colleague/"
    assertContains(desk.get("/accounts/delete/"), "Your class 4B would be erased, with its 1 pupil.")
    assertContains(desk.post("/accounts/delete/", {"password": PASSWORD}), "You still have a class")
    assertContains(desk.post(offer, {"colleague": "Jon"}), "No account has that name", status_code=400)

    desk.post(offer, {"colleague": " joan"})
    assertContains(client_of(joan).get("/"), "Marta offers you this class")
    assert client_of(joan).get(f"/g/{group.code}/pupils.json").status_code == 403
    client_of(joan).post(f"/groups/{group.pk}/invitation/")
    assert desk.get(f"/r/{group.room.code}/report/").status_code == 403
    desk.post("/accounts/delete/", {"password": PASSWORD})
    assert (names_in(group, joan), who_is(enter(aina)), Account.objects.get().username) == (["Aina"], "Aina", "Joan")


def test_a_pupils_session_ends_with_its_cookie_an_idle_hour_or_a_new_card(teacher, clock):
    group, [aina] = make_class(teacher, "Aina")
    tablet = enter(aina)
    assert tablet.answer.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == ""
    for _ in range(2):
        clock.shift(3000), tablet.post("/still-here/")
    assert who_is(tablet) == "Aina"
    clock.shift(3601)
    assert (who_is(tablet), tablet.get("/solo/").url) == (None, f"/g/{group.code}/")

    tablet = Client()
    assert tablet.get(f"/card/{aina.card}/").context["chosen"] == aina.pk
    assert tablet.post(f"/card/{aina.card}/", {"pupil": aina.pk}).status_code == 400  # an address alone is not enough
    assert settings.SESSION_COOKIE_NAME not in tablet.cookies
    tablet.post(f"/card/{aina.card}/", {"pupil": aina.pk, "key": "".join(map(str, aina.key))})
    assert who_is(tablet) == "Aina"
    client_of(teacher).post(f"/g/{group.code}/members/{aina.pk}/", {"action": "renew"})
    assert (who_is(tablet), Client().post(f"/card/{aina.card}/").status_code) == (None, 404)


def test_a_teacher_is_logged_out_by_a_pupil_and_a_guest_comes_back_after_one(teacher):
    group, [aina] = make_class(teacher, "Aina")
    desk = enter(aina, client_of(teacher))
    desk.post("/hand-over/")
    assert desk.get(f"/g/{group.code}/pupils.json").status_code == 403
    at_home = enter(aina, client_of(guest("Brother")))
    del at_home.cookies[settings.SESSION_COOKIE_NAME]  # the browser closes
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
        ("Marta", True),
        ("Aina", False),
        ("Biel", False),
    ]
    with pytest.raises(Refused, match="group_owns_room"):
        lesson.send(teacher, "hand_over", seat=lesson.seat(aina.player).id)
    lesson.connect(aina.player), lesson.disconnect(projector), lesson.wait(120)
    assert lesson.room.hosting.host == lesson.seat(teacher).id
    lesson.send(teacher, "leave")
    assert lesson.state()["room"]["host"] is None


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
    assert list(Board.objects.values_list("unranked", flat=True)) == ["", ""]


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
            erasing.erase_player(teacher)
        assert [model.objects.count() for model in (Group, Room, Game, Player)] == [0, 0, 0, 1]
    assert ("Zaragüeta" in everything_stored(), who_is(tablet)) == (False, None)
