from functools import partial

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Board, DailySecret, Record
from games.queries import daily
from games.rules import Refused
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, downloaded_games, guest, member

pytestmark = pytest.mark.django_db
DAY = 24 * 3600


@pytest.fixture
def play(clock):
    return partial(Table.solo, clock, kind="daily")


def test_one_secret_a_day_for_all_and_not_from_the_date(play, clock):
    secret = play(guest("Ann"), "extreme").secret
    assert play(guest("Bob"), "extreme").secret == secret
    DailySecret.objects.all().delete()
    assert play(guest("Cat"), "extreme").secret != secret
    clock.shift(DAY)
    play(guest("Dee"), "extreme")
    assert DailySecret.objects.values("secret").distinct().count() == 2


def test_the_home_page_passes_on_its_level_and_name_and_spends_no_attempt(client):
    assert client.post("/daily/choose/", {"level": "hard", "name": "Montse"}).url == "/daily/hard/"
    assert not Board.objects.exists()
    client.post("/daily/play/", {"level": "hard"})
    assert Board.objects.get().seat.name == "Montse"


def test_the_page_says_how_long_is_left(client, clock):
    assertContains(client.get("/daily/"), "Time left: 12\xa0hours")


def test_one_attempt_which_ends_with_its_day(play):
    ann = member("Ann")
    table = play(ann).resign(ann)
    assert play(ann).game == table.game
    with pytest.raises(Refused, match="played_already"):
        table.send(ann, "start")
    table.wait(DAY)
    assert play(ann).game.number == 2
    table.wait(12 * 3600)
    assert table.game.ending == "time_limit"


def test_the_table_lists_accounts_by_rows_then_time_and_no_leaderboard_counts_it(play):
    for player, rows, seconds in ((member("Slow"), 2, 9), (guest("Guest"), 1, 1), (last := member("Long"), 3, 1)):
        play(player).win(player, rows, seconds)
    play(quick := member("Quick")).win(quick, 2, 5)
    page = client_of(last).get("/daily/easy/").context
    assert [board.player.name for _, board in page["entries"]] == ["Quick", "Slow", "Long"]
    assert (page["own_rank"], Record.objects.count()) == (3, 0)


def test_streaks(play, clock):
    ann, seen = guest("Ann"), []
    for result in ("win", "win", "skip", "win", "resign", "win"):
        if result != "skip":
            getattr(play(ann), result)(ann)
        seen.append(daily.streak(ann, "easy"))
        clock.shift(DAY)
    assert seen == [(1, 1), (2, 2), (2, 2), (1, 2), (0, 2), (1, 2)]


def test_until_the_day_ends_only_a_winner_knows_the_secret_and_nobody_sees_anothers_pegs(play, clock):
    winner, loser = member("Winner"), member("Loser")
    won, lost = play(winner).win(winner, 2), play(loser)
    lost.guess(loser, lost.miss)
    lost.resign(loser)
    client, replay = client_of(loser), f"/games/{won.game.slug}/"
    reviews = [f"/games/{table.game.slug}/review/{table.room.owner.id}/" for table in (won, lost)]

    assert won.state(winner)["game"]["secret"] == won.secret
    assert "secret" not in lost.state(loser)["game"]
    for path in (replay, "/players/Winner/", "/daily/"):
        assertNotContains(client.get(path), "data-colour")
    assertContains(client.get(f"/games/{lost.game.slug}/"), "data-colour", count=4)
    assert downloaded_games(client)[0]["secret"] is None
    assert [client.post(path).status_code for path in reviews] == [404, 404]
    assert client_of(winner).post(f"{replay}challenge/").status_code == 403

    clock.shift(12 * 3600)
    assert lost.state(loser)["game"]["secret"] == won.secret
    assertContains(client.get(replay), "data-colour", count=12)
    assert [client.get(path).status_code for path in reviews] == [200, 200]


def test_a_second_attempt_from_one_browser_is_unranked_and_says_so(client, clock):
    def begin():
        page = client.post("/daily/play/", {"level": "easy"}, follow=True)
        table = Table(clock, page.context["room"].code, [])
        return page, table, table.room.owner.player

    _, scouted, scout = begin()
    scouted.win(scout, 5)
    member("Ann", PASSWORD)
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    page, table, ann = begin()
    assertContains(page, "already played in this browser")
    assert "unranked" in client.get(f"/games/{table.win(ann).game.slug}/standing/").text
    assert client.get("/daily/easy/").context["entries"] == []


def test_a_clock_that_steps_back_over_midnight_deals_no_old_code(play, clock):
    ann = guest("Ann")
    play(ann).resign(ann)
    clock.shift(12 * 3600 + 60)
    new_day = play(ann).resign(ann).game
    clock.shift(-120)
    assert (play(ann).game, play(guest("Bob")).game.day) == (new_day, new_day.day)
