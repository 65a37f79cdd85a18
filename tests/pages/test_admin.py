import os
import re
from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from config import __version__
from games.models import Account, Board, Connection, Game, NameReport, Room
from games.privacy import made_up_name
from games.rules import write_pegs
from games.store import due
from tests.support.groups import make_group
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def operator():
    return client_of(Account.objects.create_superuser("Operator").player)


def listed(client):
    return [entry["name"] for entry in client.get("/api/leaderboards/easy/").json()["entries"]]


def test_find_rename_hide_disable_and_delete(operator, clock):
    rude = member("Rudé")
    Table.solo(clock, rude).win(rude)
    session, page = client_of(rude), f"/admin/games/account/{rude.account.pk}/"
    assertContains(operator.get("/admin/games/account/?q=RUDE"), "Rudé")
    assertContains(operator.post(f"{page}change/", {"username": "operator"}), "That name is taken")

    operator.post(f"{page}change/", {"username": "Polite", "is_active": "on"})
    assert listed(operator) == ["Polite"]
    operator.post(f"{page}change/", {"username": "Polite", "is_active": "on", "hidden": "on"})
    assert (listed(operator), session.get("/accounts/").status_code) == ([], 200)
    operator.post(f"{page}change/", {"username": "Polite"})
    assert session.get("/accounts/").status_code == 302

    operator.post(f"{page}delete/", {"post": "yes"})
    rude.refresh_from_db()
    assert (rude.name, rude.boards.count()) == ("", 1)


def test_an_operator_sets_a_forgotten_password(operator):
    ann = member("Ann").account
    fields = {"password1": "a-fresh-phrase", "password2": "a-fresh-phrase", "usable_password": "true"}
    operator.post(f"/admin/games/account/{ann.pk}/password/", fields)
    assert Account.objects.get(pk=ann.pk).check_password("a-fresh-phrase")


def test_a_game_is_found_by_its_link_and_struck(operator, clock):
    ann = member("Ann")
    game = Game.objects.get(pk=Table.solo(clock, ann).win(ann).game.id)
    for query in (f"https://games.example/games/{game.slug}/", "ann"):
        assert list(operator.get("/admin/games/game/", {"q": query}).context["cl"].result_list) == [game]
    operator.post("/admin/games/game/", {"action": "strike", "_selected_action": game.id})
    assert listed(operator) == []


def test_a_running_secret_cannot_be_read_or_probed(operator, table):
    ann, bob = table.start(level="extreme").players
    page = f"/admin/games/game/{table.game.id}/change/"
    assertNotContains(operator.get(page), write_pegs(Game.objects.get().secret))
    assert operator.get("/admin/games/game/?secret__startswith=1").status_code == 400
    table.resign(ann).resign(bob)
    assertContains(operator.get(page), write_pegs(Game.objects.get().secret))


def test_striking_is_reported_logged_and_marked(operator, clock):
    ann = member("Ann")
    game = Table.solo(clock, ann).win(ann).game
    page = operator.post("/admin/games/game/", {"action": "strike", "_selected_action": game.id}, follow=True)
    assertContains(page, "Struck from the rankings: 1 game.")
    assertContains(page, '<td class="field-players">Ann</td>')
    assertContains(operator.get(f"/admin/games/game/{game.id}/history/"), "Struck from the rankings")
    assertContains(operator.get("/players/Ann/"), "struck from the rankings")


def test_a_deleted_accounts_names_leave_the_log(operator):
    page = f"/admin/games/account/{member('Rude').account.pk}/"
    operator.post(f"{page}change/", {"username": "Ruder", "is_active": "on"})
    operator.post(f"{page}delete/", {"post": "yes"})
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["", ""]


def test_createsuperuser_names_the_cause():
    with pytest.raises(CommandError, match="cannot contain a slash"):
        call_command("createsuperuser", username="a/b", interactive=False)


def test_an_operator_makes_an_account_while_sign_ups_are_off(operator, client, settings):
    settings.SIGNUPS = False
    fields = {"username": " Núria ", "password1": "a-fresh-phrase", "password2": "a-fresh-phrase"}
    assertContains(operator.get("/admin/games/account/add/"), 'name="password2"')
    assert operator.post("/admin/games/account/add/", fields).status_code == 302
    assertContains(operator.post("/admin/games/account/add/", fields | {"username": "NÚRIA"}), "That name is taken")
    assertContains(operator.post("/admin/games/account/add/", fields | {"username": "a/b"}), "cannot contain a slash")
    client.post("/accounts/login/", {"login": "nuria", "password": "a-fresh-phrase"})
    assertContains(client.get("/games/", follow=True), "Núria")
    assert client.get("/admin/").status_code == 302


def reported(operator):
    reports = operator.get("/admin/games/namereport/").context["cl"].result_list
    return {report.account.username: len(report.reporters) for report in reports}


def answer(operator, button):
    [action] = re.findall(rf'formaction="([^"]+)" value="{button}"', operator.get("/admin/games/namereport/").text)
    operator.post(action)
    return operator.post(action, follow=True)  # as a double click does


@pytest.mark.parametrize("button", ["Rename", "Hide", "Dismiss"])
def test_a_reported_name_is_dealt_with_in_one_click(operator, client, clock, button):
    rude, ann = member("Rude"), client_of(guest("Ann"))
    Table.solo(clock, rude).win(rude)
    member(made_up_name(rude.pk))
    assertContains(ann.get("/players/Rude/"), 'href="/players/Rude/report/"')
    assertNotContains(client_of(rude).get("/players/Rude/"), "/report/")
    for reporter in (ann, ann, client):
        assertContains(reporter.post("/players/rude/report/", follow=True), "will see your report")
    assert reported(operator) == {"Rude": 2}
    assert ann.post(f"/admin/games/namereport/{NameReport.objects.get().pk}/hide/").url.startswith("/admin/login/")

    assert answer(operator, button).status_code == 200
    assert reported(operator) == {}
    assert listed(operator) == {"Rename": [f"{made_up_name(rude.pk)} 2"], "Hide": [], "Dismiss": ["Rude"]}[button]


def test_a_report_comes_back_with_its_name_and_goes_with_its_account(operator, client):
    rude = member("Rude")
    client.post("/players/Rude/report/")
    client_of(rude).post("/accounts/", {"username": "Polite"})
    assert reported(operator) == {}
    client_of(rude).post("/accounts/", {"username": "RUDE"})
    assert reported(operator) == {"RUDE": 1}
    operator.post(f"/admin/games/account/{rude.account.pk}/delete/", {"post": "yes"})
    assert not NameReport.objects.exists()


def test_reporting_gives_away_no_private_account(client):
    Account.objects.filter(player=member("Shy")).update(opted_out=True)
    assert client.get("/players/Shy/report/").status_code == client.post("/players/Shy/report/").status_code == 404


def erase(operator, model, query):
    """Finds the one, opens its page and deletes it."""
    [found] = operator.get(f"/admin/games/{model}/", {"q": query}).context["cl"].result_list
    page = f"/admin/games/{model}/{found.pk}/"
    assertContains(operator.get(f"{page}change/"), f"{page}delete/")
    assertContains(operator.get(f"{page}delete/"), 'name="post"')
    assert operator.post(f"{page}delete/", {"post": "yes"}, follow=True).status_code == 200
    assert not operator.get(f"/admin/games/{model}/", {"q": query}).context["cl"].result_list


def is_stored(text):
    with connection.cursor() as cursor:
        tables = [table for table in connection.introspection.table_names() if table != "django_session"]
        return any(text in str(cursor.execute(f"SELECT * FROM {table}").fetchall()) for table in tables)


def test_a_guest_and_a_room_are_found_and_erased(operator, clock):
    table = Table.race(clock, "Núria", "Bobby").start()
    nuria, bob = table.players
    table.win(nuria).win(bob)
    in_the_room = operator.get("/admin/games/player/", {"q": f"https://games.example/r/{table.code}/"})
    assert set(in_the_room.context["cl"].result_list) == {nuria, bob}

    erase(operator, "player", " NURIA")
    assert (is_stored("Núria"), is_stored("Bobby"), Board.objects.count()) == (False, True, 2)
    erase(operator, "room", "bobby")
    assert not is_stored(table.code)
    assert client_of(bob).get(f"/games/{Game.objects.get().slug}/").status_code == 200


def test_a_pupil_and_a_class_are_found_and_erased(operator):
    teacher = client_of(member("Teacher"))
    link = teacher.post("/groups/new/", {"title": "Cinquè B", "level": "easy", "kind": "class"}).url
    teacher.post(f"{link}pupils/", {"names": "Ainoa\nBielet"})
    erase(operator, "player", "ainoa")
    assert (is_stored("Ainoa"), is_stored("Bielet")) == (False, True)
    assert len(operator.get("/admin/games/group/", {"q": "cinque"}).context["cl"].result_list) == 1
    erase(operator, "group", f"https://games.example{link}".lower())
    assert (is_stored("Bielet"), is_stored("Cinquè"), is_stored("Teacher")) == (False, False, True)


def test_the_first_page_says_how_the_server_is_doing(operator, table, settings, tmp_path):
    def overview():
        page = operator.get("/admin/").text
        return " ".join(strip_tags(page[page.index('<table id="overview"') :]).split())

    settings.LAST_BACKUP_MARK = tmp_path / "last_backup"
    ann, bob = table.players
    table.start().win(ann).win(bob)
    assert "or a game 0 Games begun and ended today (UTC) 1 " in overview()
    assert "Last backup None on record" in overview()

    Connection.objects.create(id=uuid4(), room=Room.objects.get(), player=ann, process=(process := uuid4()))
    due.renew(process, 3), due.renew(uuid4(), 4)
    settings.LAST_BACKUP_MARK.touch()
    os.utime(settings.LAST_BACKUP_MARK, (timezone.now().timestamp() - 7200,) * 2)
    for expected in ("or a game 1: Ann ", "7 requests, and 1 game to score", f"{__version__}, in 2", "2 hours ago"):
        assert expected in overview()


def test_a_renamed_account_logs_in_by_its_former_name_is_told_and_cannot_take_it_back(operator, client):
    rude = member("Rudé", PASSWORD)
    group = make_group(rude)
    client.post("/players/Rudé/report/")
    operator.post(f"/admin/games/namereport/{NameReport.objects.get().pk}/rename/")
    given = made_up_name(rude.pk)
    assertContains(operator.get("/admin/games/account/?q=rude"), given)
    assert (client.get("/players/Rudé/").status_code, group.members.get().name) == (404, given)

    home = client.post("/accounts/login/", {"login": "rudé", "password": PASSWORD}, follow=True)
    assertContains(home, f"has changed your name to {given}")
    assertNotContains(client.get("/"), "has changed your name")
    assertContains(client.post("/accounts/", {"username": "RUDÉ"}), "That name is taken")
