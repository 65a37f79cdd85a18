import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Account, Game
from games.rules import write_pegs
from tests.support.tables import Table, client_of, member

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
