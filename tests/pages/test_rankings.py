import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.services import accounts, scoring
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


def fill_board(clock, count, prefix="P"):
    players = [member(f"{prefix}{number}") for number in range(1, count + 1)]
    for seconds, player in enumerate(players, start=1):
        Table.solo(clock, player).win(player, 1, seconds)
    return players


def test_the_json_of_a_best_game(client, clock):
    ann = member("Ann")
    Table.solo(clock, ann).win(ann, 5)
    game = Table.solo(clock, ann).win(ann, 1, seconds=7).game
    [entry] = client.get("/api/leaderboards/easy/").json()["entries"]
    expected = {"rank": 1, "name": "Ann", "rows": 1, "games": 2, "time_ms": 7000, "lucky": True}
    assert entry.items() >= (expected | {"replay": f"/games/{game.slug}/"}).items()
    assert client.get("/api/leaderboards/EASY/?mode=Race").json()["entries"] == []
    assertContains(client.get("/leaderboards/easy/?ranking=best"), "lucky")
    assertContains(client.get("/leaderboards/?ranking=best"), "Ann")


@pytest.mark.parametrize("query", ["ranking=worst", "period=year", "page=0", "page=x", f"page={10**30}", "mode=%00"])
def test_a_bad_query_names_its_parameter(client, query):
    name = query.split("=")[0]
    assert list(client.get(f"/api/leaderboards/easy/?{query}").json()["errors"]) == [name]
    assertContains(client.get(f"/leaderboards/easy/?{query}"), name, status_code=400)


def test_an_unknown_level(client):
    assert {client.get(f"{root}/leaderboards/x/").status_code for root in ("", "/api")} == {404}


def test_paging_and_your_own_rank_off_the_page(clock):
    client = client_of(fill_board(clock, 27)[-1])
    first, second, third = (client.get("/api/leaderboards/easy/", {"page": page}).json() for page in (1, 2, 3))
    assert (len(first["entries"]), first["has_next"], first["you"]["rank"]) == (25, True, 27)
    assert [(entry["rank"], entry["name"]) for entry in second["entries"]] == [(26, "P26"), (27, "P27")]
    assert (second["has_next"], third["entries"]) == (False, [])
    page = client.get("/leaderboards/easy/?ranking=best&period=month")
    assert [(line.rank, line.is_own) for line in page.context["around"]] == [(26, False), (27, True)]
    assertContains(page, "period=month&amp;page=2")


def test_the_page_says_what_is_missing(clock):
    ann = member("Ann")
    for _ in range(6):
        Table.solo(clock, ann).win(ann)
    assertContains(client_of(ann).get("/leaderboards/easy/?ranking=average"), "4 more solo games")
    assertContains(client_of(member("Bob")).get("/leaderboards/easy/?ranking=best"), "Win a solo game to be listed")
    assertContains(client_of(guest("Guest")).get("/leaderboards/easy/"), "5 more games to get your tier", count=1)


def test_a_profile(clock):
    ann, bob = member("Ann Ó"), member("Bob")
    table = Table.race(clock, ann, bob).start().win(ann, 2).win(bob, 3)
    table.start().win(ann, 3).resign(bob).start().win(bob, 1).win(ann, 3).start().resign(ann).resign(bob)
    Table.solo(clock, ann).win(ann, 4)

    scoring.score_all()
    page = client_of(bob).get("/players/ann ó/").context
    assert (page["best"].rows, page["totals"].average) == (2, 4)
    assert [bar.games for bar in page["bars"]][:5] == [0, 1, 2, 1, 0]
    assert (page["races_won"], page["head_to_head"]) == (2, (1, 2, 1))
    assert [
        (played.board.row_count, played.opponents)
        for played in client_of(bob).get("/players/ann ó/?page=1").context["page"].items
    ] == [
        (4, []),
        (3, ["Bob"]),
        (3, ["Bob"]),
        (2, ["Bob"]),
    ]


def test_history_is_paged(client, clock):
    ann = member("Ann")
    for _ in range(21):
        Table.solo(clock, ann).win(ann)
    assert [len(client.get(f"/players/Ann/?page={page}").context["page"].items) for page in (1, 2)] == [20, 1]


def test_a_hidden_or_unknown_player_has_no_profile(client):
    ann = member("Ann").account
    accounts.change_account(ann, hidden=True)
    assert {client.get(f"/players/{name}/").status_code for name in ("Ann", "Nobody", "%00")} == {404}


def test_a_replay_exists_once_the_game_is_over_and_never_names_the_room(client, table):
    ann, bob = table.start().players
    path = f"/games/{table.win(ann, 2).game.slug}/"
    assert {client_of(ann).get(path).status_code, client_of(ann).get(f"{path}standing/").status_code} == {404}
    table.win(bob, 3).start()
    assertContains(client.get(path), "data-time=", count=5)
    assertNotContains(client_of(ann).get(path), table.code)


def test_query_counts_do_not_grow_with_the_data(clock):
    ann, bob = member("Ann"), member("Bob")
    client = client_of(ann)

    def counts(others):
        clock.shift(2 * 24 * 3600)
        table = Table.race(clock, ann, bob, *others).start()
        for player in table.players:
            table.win(player, 2)
        Table.solo(clock, bob).win(bob), Table.solo(clock, ann).win(ann), Table.race(clock, ann).start()
        for player in table.players:
            Table.daily(clock, player).win(player)
        link = client.post(f"/games/{table.game.slug}/challenge/").url
        for player in table.players[1:]:
            Table.entered(clock, player, link).win(player).wait(0)
        pages = [
            "/",
            "/daily/easy/",
            "/challenges/",
            link,
            "/leaderboards/",
            "/leaderboards/easy/",
            "/leaderboards/easy/?who=raced",
            "/players/Bob/",
        ]
        found = []
        for path in (*pages, "/api/leaderboards/easy/", "/accounts/games.json", f"/games/{table.game.slug}/"):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            found.append(len(captured))
        return found

    assert counts([member("Cy")]) == counts(fill_board(clock, 8))


def test_leaderboards_open_on_the_level_last_played(client, clock):
    Table.solo(clock, ann := guest("Ann"), "hard")
    assert [one.get("/leaderboards/").context["level"] for one in (client, client_of(ann))] == ["easy", "hard"]


def test_a_guest_finds_their_own_games(client, table):
    ann, bob = table.start().players
    page = client_of(ann).get("/games/")
    assertNotContains(page, table.game.slug)
    table.win(ann).win(bob)
    page = client_of(ann).get("/games/")
    assertContains(page, f"/games/{table.game.slug}/")
    assertContains(page, "Bob")
    assert client.get("/games/").url == "/accounts/login/"
