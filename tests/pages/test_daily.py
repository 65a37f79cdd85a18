from datetime import UTC, date, datetime
from functools import partial

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Board, DailySecret, Record
from games.queries import daily
from games.rules import Refused
from games.services import striking
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, downloaded, downloaded_games, guest, member

pytestmark = pytest.mark.django_db
DAY = 24 * 3600


@pytest.fixture
def play(clock):
    return partial(Table.daily, clock)


def streak_of(player, today):
    return daily.streak_of(daily.attempts_by_level(player)["easy"], today)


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


@pytest.mark.parametrize(
    ("zone", "number", "hours"),
    [("", 380, 12), ("America/Los_Angeles", 380, 20), ("Pacific/Auckland", 381, 23), ("Mars/Olympus", 380, 12)],
)
def test_the_page_follows_the_visitors_date(client, clock, zone, number, hours):
    client.cookies["zone"] = zone
    page = client.get("/daily/")
    assertContains(page, f"Daily code #{number}")
    assertContains(page, f'data-reload-in="{hours * 3600}"')
    assertContains(client.get("/daily/easy/999/"), f"Daily code #{number}")


@pytest.mark.parametrize("typed", ["Pacific/Auckland", " pacific/AUCKLAND "])
def test_a_zone_as_people_type_it(play, typed):
    assert play(guest("Ann"), tz=typed).game.day == date(2027, 1, 16)


@pytest.mark.parametrize("typed", ["Mars/Olympus", "../../etc/passwd"])
def test_an_unknown_zone_is_named_as_the_cause_and_spends_nothing(client, typed):
    assertContains(client.post("/daily/play/", {"level": "easy", "tz": typed}), "time zone", status_code=400)
    assert not Board.objects.exists()


def test_travelling_never_gives_a_second_attempt_at_a_date(play, clock):
    ann = guest("Ann")
    clock.move_to(datetime(2027, 1, 15, 10, 30, tzinfo=UTC))  # when three dates are in play
    zones = ["Pacific/Pago_Pago", "Europe/Madrid", "Pacific/Kiritimati"]
    games = [play(ann, tz=zone).resign(ann).game for zone in zones]
    assert [game.day.day for game in games] == [14, 15, 16]
    assert [play(ann, tz=zone).game for zone in zones] == games
    clock.shift(DAY)
    assert [play(ann, tz=zone).game for zone in zones[:2]] == games[1:]
    assert play(guest("Bob"), tz=zones[0]).game.secret == games[1].secret
    assert ann.boards.count() == 3


def test_midnight_cuts_off_no_game_and_breaks_no_streak(play, clock):
    ann = guest("Ann")
    late = play(ann, tz="America/New_York")
    late.wait(17 * 3600 + 60)
    early = play(ann, tz="America/New_York")
    assert (late.game.is_over, (early.game.day - late.game.day).days) == (False, 1)
    early.win(ann), late.win(ann)
    assert streak_of(ann, early.game.day)[:2] == (2, 2)


def test_a_result_stands_among_everyones_guests_included(play):
    for rows in (2, 4, 4, 6):
        play(other := guest("Other")).win(other, rows)
    play(loser := guest("Loser")).resign(loser)
    play(guest("Still playing"))
    ann = guest("Ann")
    slug = play(ann).win(ann, 4).game.slug
    page = client_of(ann).get("/daily/easy/")
    assert {bar.label: bar.games for bar in page.context["bars"] if bar.games} == {
        "2": 1,
        "4": 3,
        "6": 1,
        "\N{MULTIPLICATION SIGN}": 1,
    }
    assertContains(page, "Fewer rows than 40% of the others")
    assert "See how everyone did" in client_of(ann).get(f"/games/{slug}/standing/").json()["html"]


def test_a_guest_who_lost_finds_yesterdays_code_and_review(play, clock):
    table = play(ann := guest("Ann"))
    table.guess(ann, table.miss)
    review = f"/games/{table.resign(ann).game.slug}/review/{table.seat(ann).id}/"
    clock.shift(DAY - 60)
    assertNotContains(client_of(ann).get("/daily/"), "data-colour")
    assertNotContains(client_of(ann).get("/daily/easy/380/"), "data-colour")
    clock.shift(60)
    assertContains(client_of(ann).get("/daily/"), "/daily/easy/380/")
    page = client_of(ann).get("/daily/easy/380/")
    assert list(page.context["secret"]) == table.secret
    assertContains(page, review)


def test_one_attempt_which_ends_once_its_date_is_over_everywhere(play):
    ann = member("Ann")
    table = play(ann).resign(ann)
    assert play(ann).game == table.game
    with pytest.raises(Refused, match="played_already"):
        table.send(ann, "start")
    table.wait(DAY)
    assert play(ann).game.number == 2
    table.wait(DAY - 1)
    assert not table.game.is_over
    table.wait(1)
    assert table.game.ending == "time_limit"


def test_the_table_lists_accounts_by_rows_then_time_and_no_leaderboard_counts_it(play):
    for player, rows, seconds in ((member("Slow"), 2, 9), (guest("Guest"), 1, 1), (last := member("Long"), 3, 1)):
        play(player).win(player, rows, seconds)
    play(quick := member("Quick")).win(quick, 2, 5)
    page = client_of(last).get("/daily/easy/").context
    assert [board.player.name for _, board in page["page"].items] == ["Quick", "Slow", "Long"]
    assert (page["own_rank"], Record.objects.count()) == (3, 0)


def test_streaks(play, clock):
    ann, seen = guest("Ann"), []
    for result in ("win", "win", "skip", "win", "resign", "win"):
        if result != "skip":
            getattr(play(ann), result)(ann)
        seen.append(streak_of(ann, datetime.now(UTC).date())[:2])
        clock.shift(DAY)
    assert seen == [(1, 1), (2, 2), (2, 2), (3, 3), (0, 3), (1, 3)]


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

    clock.shift(DAY - 2)
    assert "secret" not in lost.state(loser)["game"]
    clock.shift(1)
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
    assertContains(client.get("/daily/easy/"), "your game here would be unranked")
    page, table, ann = begin()
    assertContains(page, "already played in this browser")
    assert "unranked" in client.get(f"/games/{table.win(ann).game.slug}/standing/").text
    assert client.get("/daily/easy/").context["page"].items == []


def test_a_clock_that_steps_back_over_midnight_gives_no_second_attempt(play, clock):
    ann = guest("Ann")
    old_day = play(ann).resign(ann).game
    clock.shift(12 * 3600 + 60)
    play(ann).resign(ann)
    clock.shift(-120)
    assert play(ann).game == old_day


def test_an_attempt_that_began_ranked_stays_so_when_someone_else_plays_in_that_browser(client, clock):
    tables = []
    for name in ("Núria", "Robert"):
        player = member(name, PASSWORD)
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        tables.append(Table(clock, client.post("/daily/play/", {"level": "easy"}).url.split("/")[2], [player]))
        tables[-1].guess(player, tables[-1].miss)
        client.post("/accounts/logout/")
    assert [table.board(table.players[0]).unranked for table in tables] == ["", "shared_browser"]


def test_an_abandoned_game_ends_with_its_date(play, clock):
    table = play(ann := guest("Ann"), tz="Pacific/Auckland")
    table.guess(ann, table.miss)
    table.wait(3 * DAY)
    assert (table.game.ending, table.game.ended_at) == ("time_limit", datetime(2027, 1, 17, 12, tzinfo=UTC))


def test_dates_are_the_players_own(play, clock):
    clock.move_to(datetime(2026, 12, 31, 2, 20, tzinfo=UTC))  # 18:20 on the 30th in Los Angeles
    client = client_of(ann := member("Ann"))
    client.cookies["zone"] = "America/Los_Angeles"
    race = Table.race(clock, ann).start().win(ann)
    today = play(ann, tz="America/Los_Angeles").win(ann)
    for path in ("/players/Ann/", f"/games/{race.game.slug}/", f"/games/{today.game.slug}/", f"/r/{race.code}/report/"):
        assertContains(client.get(path), "30 Dec 2026")
        assertNotContains(client.get(path), "31 Dec 2026")
    assert b"2026-12-30,1,easy" in downloaded(client.get(f"/r/{race.code}/report.csv"))
    assert [game["day"] for game in downloaded_games(client)] == [None, "2026-12-30"]

    with pytest.raises(Refused, match="played_already"):
        today.send(ann, "start")
    clock.shift(DAY)
    assert today.start().game.day == date(2026, 12, 31)


def test_a_date_that_a_traveller_skipped_can_be_played_while_it_is_open(play, clock):
    clock.move_to(datetime(2027, 1, 16, 5, tzinfo=UTC))  # the evening of the 15th in Los Angeles
    client = client_of(ann := guest("Ann"))
    play(ann, tz="America/Los_Angeles").win(ann)
    clock.shift(15 * 3600)  # the morning of the 17th in Sydney
    client.cookies["zone"] = "Australia/Sydney"
    page = client.get("/daily/easy/")
    assertContains(page, "You can still play Saturday's code")
    assertContains(client.get("/daily/easy/381/"), "Play it while it is open")
    assert page.context["streak"].current == 1
    for number in (382, 381):
        Table.entered(clock, ann, "/daily/play/", level="easy", tz="Australia/Sydney", number=number).win(ann)
    assert client.get("/daily/easy/").context["streak"].current == 3


@pytest.mark.parametrize("number", [378, 381])
def test_a_date_that_is_over_or_has_not_come_cannot_be_started(client, clock, number):
    assertContains(
        client.post("/daily/play/", {"level": "easy", "number": number}, follow=True), "cannot be played now"
    )
    assert not Board.objects.exists()


def test_a_strike_reaches_the_streak_and_the_comparison(play):
    ann, bob = member("Ann"), member("Bob")
    won, _ = play(ann).win(ann), play(bob).win(bob, 5)
    play(cat := guest("Cat")).win(cat, 6)
    assertContains(client_of(ann).get("/daily/easy/"), "Fewer rows than 100%")
    striking.set_struck(won.game.id, struck=True)
    page = client_of(ann).get("/daily/easy/")
    assertNotContains(page, "Fewer rows than")
    assert page.context["streak"][:2] == (0, 0)
