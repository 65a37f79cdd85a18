import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import limits
from games.rules import Refused
from games.services import accounts
from games.store import quotas
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def original(clock):
    """Ann's rows come at 10, 20 and 30 seconds."""
    table = Table.solo(clock, member("Ann"))
    for pegs in (table.miss, [1] * 4, table.secret):
        clock.shift(10)
        table.guess(table.players[0], pegs)
    table.link = client_of(table.players[0]).post(f"/games/{table.game.slug}/challenge/").url
    clock.shift(9999)
    return table


def accept(original, friend):
    return Table(original.clock, client_of(friend).post(original.link).url.split("/")[2], [friend])


def test_the_link_and_its_preview_give_nothing_away(client, original):
    page = client.get(original.link)
    assertContains(page, "Ann cracked it in 3 rows. Can you beat that?", count=2)
    for hidden in (original.game.slug, original.code, "data-colour"):
        assertNotContains(page, hidden)
    assert client.post(f"/games/{original.game.slug}/challenge/").status_code == 403


def test_the_challengers_hints_come_at_their_own_pace_without_pegs(original):
    bob = member("Bob")
    table, seen = accept(original, bob), []
    assert table.secret == original.secret
    for _ in range(4):
        table.wait(9)
        seen.append(len(table.state(bob)["game"]["boards"][1]["rows"]))
    assert seen == [0, 1, 2, 3]
    assert "pegs" not in str(table.state(bob)["game"]["boards"])
    assert table.win(bob, 3).results() == [("won", 2, 1), ("won", 1, 2)]


def test_a_quick_friend_need_not_wait_and_both_see_the_comparison(original):
    ann, bob = original.players[0], member("Bob")
    table = accept(original, bob).win(bob, 2)
    table.wait(0)
    assert [board["time_ms"] for board in table.state(bob)["game"]["boards"]] == [1_000, 30_000]
    assertContains(client_of(ann).get(original.link), f"/games/{table.game.slug}/")
    assert client_of(ann).get(f"/r/{table.code}/").status_code == 403
    assert (bob.records.count(), ann.boards.count()) == (0, 1)

    accounts.delete_account(ann.account)
    assertNotContains(client_of(bob).get(f"/games/{table.game.slug}/"), "Ann")


def test_one_attempt_each(original):
    bob = guest("Bob")
    table = accept(original, bob)
    with pytest.raises(Refused, match="not_a_race"):
        table.send(bob, "end", game=table.game.id)
    table.resign(bob).wait(0)
    assertRedirects(client_of(bob).get(original.link), f"/r/{table.code}/")
    assert accept(original, bob).game == table.game
    with pytest.raises(Refused, match="played_already"):
        table.send(bob, "start")


def test_a_board_that_gave_up_echoes_that(table):
    ann, bob = table.start().players
    table.guess(ann, table.miss)
    table.link = client_of(ann).post(f"/games/{table.resign(ann).win(bob).game.slug}/challenge/").url
    attempt = accept(table, cat := guest("Cat")).win(cat)
    attempt.wait(0)
    assert attempt.results() == [("won", 1, 2), ("resigned", 2, 0)]


def test_a_challenge_past_the_quota_leaves_nothing_behind(original):
    bob = guest("Bob")
    for _ in range(limits.GAMES_PER_PLAYER.allowed):
        quotas.spend(limits.GAMES_PER_PLAYER, bob.pk)
    assertContains(client_of(bob).post(original.link), "Too many new games", status_code=400)
    assert not bob.seats.exists()
