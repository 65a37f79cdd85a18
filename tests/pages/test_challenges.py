import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import limits
from games.rules import Refused
from games.services import erasing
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
    assert table.win(bob, 3).results() == [("won", 2, 8), ("won", 1, 8)]


def test_a_quick_friend_need_not_wait_and_both_see_the_comparison(original):
    ann, bob = original.players[0], member("Bob")
    table = accept(original, bob).win(bob, 2)
    table.wait(0)
    assert [board["time_ms"] for board in table.state(bob)["game"]["boards"]] == [1_000, 30_000]
    assertContains(client_of(ann).get(original.link), f"/games/{table.game.slug}/")
    assert client_of(ann).get(f"/r/{table.code}/").status_code == 403
    assert (bob.records.count(), ann.boards.count()) == (0, 1)

    erasing.erase_player(ann)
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
    assert attempt.results() == [("won", 1, 10), ("resigned", 2, 0)]


def test_a_challenge_past_the_quota_leaves_nothing_behind(original):
    bob = guest("Bob")
    for _ in range(limits.GAMES_PER_PLAYER.allowed):
        quotas.spend(limits.GAMES_PER_PLAYER, bob.pk)
    assertContains(client_of(bob).post(original.link), "Too many new games", status_code=400)
    assert not bob.seats.exists()


@pytest.mark.parametrize(
    ("rows", "seconds", "verdict", "news"),
    [
        (2, 99, "Bob wins on rows, 2 to 3.", "Bob beat your challenge"),
        (3, 29, "Bob wins on time.", "Bob beat your challenge"),
        (3, 31, "You win on time.", "You beat Bob"),
        (4, 1, "You win on rows, 3 to 4.", "You beat Bob"),
    ],
)
def test_the_sender_is_told_who_won_and_why(original, rows, seconds, verdict, news):
    ann, bob = client_of(original.players[0]), guest("Bob")
    table = accept(original, bob)
    table.connect(bob)
    assertContains(ann.get(original.link), "Playing now")
    table.win(bob, rows, seconds).wait(0)
    assertContains(ann.get(original.link), verdict)

    seen = f"/games/{table.game.slug}/seen/"
    client_of(bob).post(seen)
    assertContains(ann.get("/"), news)
    ann.post(seen)
    assertNotContains(ann.get("/"), news)


def test_a_challenge_back_reaches_the_first_senders_home(original):
    ann, bob = original.players[0], guest("Bob")
    attempt = accept(original, bob).win(bob)
    attempt.wait(0)
    back = f"/games/{attempt.game.slug}/challenge-back/"
    assert client_of(guest("Cat")).post(back).status_code == 403
    reply = Table.entered(original.clock, bob, back)
    assert Table.entered(original.clock, bob, back).game == reply.game
    link = client_of(bob).post(f"/games/{reply.win(bob, 2).game.slug}/challenge/").url
    assertContains(client_of(ann).get("/"), link)
    assert Table.entered(original.clock, ann, link).secret == reply.secret
    assertNotContains(client_of(ann).get("/"), link)


def test_an_attempt_by_someone_who_had_seen_the_code_is_marked(table):
    ann, rival = table.start().players
    replay = f"/games/{table.win(ann, 2).win(rival, 3).game.slug}/"
    link = client_of(ann).post(f"{replay}challenge/").url
    reader = client_of(guest("Reader"))
    reader.get(replay)
    for friend in (client_of(rival), reader, client_of(guest("Fresh"))):
        friend.post(link)
    attempts = client_of(ann).get(link).context["attempts"]
    assert {board.seat.name: board.unranked == "code_seen" for _, board in attempts} == {
        "Bob": True,
        "Reader": True,
        "Fresh": False,
    }


def test_every_challenge_is_listed_with_its_attempts(original):
    ann = client_of(original.players[0])
    accept(original, guest("Bob")), accept(original, guest("Cat"))
    for _ in range(20):
        original.clock.shift(60)
        ann.post("/codes/new/", {"level": "easy", "pegs": "0123"})
    assertContains(ann.get("/challenges/"), "0 attempts", count=20)
    assertContains(ann.get("/challenges/?page=2"), "2 attempts", count=1)


def test_a_guest_with_a_made_up_name_is_asked_for_one_before_getting_the_link(client, clock):
    table = Table(clock, client.post("/play/", {"level": "easy"}).url.split("/")[2], [])
    link = client.post(f"/games/{table.win(table.room.owner.player).game.slug}/challenge/").url
    assertNotContains(client.get(link), "Copy link")
    assert client.post(link, {"name": " "}).status_code == 400
    assertContains(client.post(link, {"name": " Montse "}, follow=True), "Montse cracked it in 1 row")
