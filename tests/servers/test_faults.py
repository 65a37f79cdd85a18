"""One room, split between two servers, while its parts fail."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.people import PASSWORD, Person, race, split_race, split_room, start_race
from tests.support.waiting import free_port, wait_until


def expect_rows(tab, seat, rows):
    """Within 10 s and without asking, as a row or in a state."""

    def shows_them(message):
        if message["type"] == "row":
            return (message["seat"], message["row"]) == (seat, rows)
        return len(tab.board(seat)["rows"]) == rows

    return tab.expect("row", "state", where=shows_them, seconds=10)


def wait_until_relayed(ann, bob):
    """Reactions are not stored, so only a working channel layer can carry one."""

    def carried(sender, listener):
        sender.send("react", reaction="hello")
        try:
            return listener.expect("reaction", where=lambda message: message["seat"] == sender.seat, seconds=0.5)
        except TimeoutError:
            return False

    wait_until(lambda: carried(ann, bob) and carried(bob, ann), seconds=40)


def health(server):
    response = Person(server).http.get("/healthz")
    return response.status_code, response.json()["status"]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_server_dies_amid_a_stream_of_rows(request, serve, database, how):
    first, second = request.getfixturevalue("cluster")[:2] if database == "postgresql" else [serve()] * 2
    code, (ann, bob), (tab, _) = split_race(first, second, "extreme")
    rows = [[row % 10] * (6 - row // 10) + [None] * (1 + row // 10) for row in range(25)]
    for number, pegs in enumerate(rows, start=1):
        tab.send("guess", game=tab.game, row=number, pegs=pegs)
    tab.answer(3)
    first.stop(how)
    tab.expect_close()
    acknowledged = [frame["pegs"] for frame in tab.frames if frame["type"] == "row"]
    first.start()

    tab, rival = ann.connect(code, second), bob.connect(code, first)
    stored = [row["pegs"] for row in tab.board()["rows"]]
    assert stored[: len(acknowledged)] == acknowledged
    assert stored == rows[: len(stored)]
    for number, pegs in enumerate([*rows, first.secret(code)], start=1):
        assert tab.guess(number, pegs)["type"] == "row"
    rival.guess(1, first.secret(code))
    assert [len(board["rows"]) for board in tab.expect_phase("over")["boards"]] == [26, 1]


@pytest.mark.parametrize("fault", ["restarted", "stopped", "frozen"])
def test_redis_fails(cluster, fault):
    first, second, _, redis = cluster
    code, (ann, _), (tab, rival) = split_race(first, second)
    redis.freeze() if fault == "frozen" else redis.stop(signal.SIGKILL)
    try:
        if fault == "restarted":
            redis.start()
        else:
            assert health(first) == (200, "degraded")
        assert tab.guess(1, [0] * 4)["type"] == "row"
        expect_rows(rival, tab.seat, 1)
        assert Person(second, ann.name).log_in().connect(code).guess(2, [1] * 4)["type"] == "row"
        expect_rows(tab, tab.seat, 2)
        if fault != "restarted":
            wait_until(lambda: first.output.count("Lost the channel layer") > first.output.count("layer is back"))
    finally:
        redis.thaw() if fault == "frozen" else fault == "stopped" and redis.start()

    wait_until_relayed(tab, rival)
    assert health(first) == (200, "ok")


def test_postgresql_restarts(cluster):
    first, second, postgresql, _ = cluster
    code, (ann, _), (tab, rival) = split_race(first, second)
    tab.guess(1, [0] * 4)
    postgresql.stop(signal.SIGQUIT)
    try:
        assert tab.guess(2, [1] * 4)["code"] == "unavailable"
        assert health(first) == (503, "down")
        assert ann.http.get(f"/r/{code}/").status_code == ann.http.get("/nowhere/").status_code == 503
    finally:
        postgresql.start()

    wait_until(lambda: tab.guess(2, [1] * 4)["type"] == "row", seconds=40)
    expect_rows(rival, tab.seat, 2)
    assert [row["pegs"] for row in ann.connect(code).board()["rows"]] == [[0] * 4, [1] * 4]
    wait_until(lambda: rival.guess(1, [0] * 4)["type"] == "row", seconds=40)
    wait_until(lambda: health(first) == health(second) == (200, "ok"))


def test_a_connection_that_was_cut_while_idle_costs_no_refusal(cluster):
    server = cluster.first
    _, _, (tab,) = race(server, "Cut")
    tab.guess(1, [0] * 4)
    by_last_commit = "FROM pg_stat_activity WHERE query = 'COMMIT' ORDER BY query_start DESC LIMIT 1"
    [(backend,)] = server.sql(f"SELECT pid {by_last_commit}")
    assert server.sql(f"SELECT pg_terminate_backend({backend}, 10000)") == [(True,)]
    assert tab.guess(2, [1] * 4)["type"] == "row"


def test_postgresql_hangs(cluster):
    first, second, postgresql, _ = cluster
    _, _, (tab, rival) = split_race(first, second)
    with postgresql.frozen(), ThreadPoolExecutor() as thread:
        checked = thread.submit(health, first)
        tab.send("guess", game=tab.game, row=1, pegs=[0] * 4)
        tab.send("ping")
        assert tab.expect("pong", "error")["type"] == "pong"
        assert tab.expect("error")["code"] == "unavailable"
        assert checked.result() == (503, "down")
    wait_until(lambda: tab.guess(1, [0] * 4)["type"] == "row", seconds=40)
    expect_rows(rival, tab.seat, 1)
    wait_until(lambda: rival.guess(1, [0] * 4)["type"] == "row", seconds=40)
    wait_until(lambda: health(first) == health(second) == (200, "ok"))


def test_a_locked_player_holds_up_only_their_own_room(cluster):
    server = cluster.first
    (code, _, (held,)), (_, _, (other,)) = race(server, "Held"), race(server, "Other")
    with psycopg.connect(server.environment["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM games_player WHERE name = 'Held' FOR NO KEY UPDATE")
        held.send("guess", game=held.game, row=1, pegs=server.secret(code))
        wait_until(lambda: server.sql("SELECT 1 FROM pg_stat_activity WHERE query = 'ROLLBACK'"))
        assert other.guess(1, [0] * 4)["type"] == "row"
    assert held.answer(1)["status"] == "won"


def test_rooms_that_stay_locked_hold_up_no_other(cluster):
    server = cluster.first
    *held, (brief, _, (briefly_held,)), (due, _, (other,)) = (race(server, f"Racer {number}") for number in range(7))
    lock = "SELECT 1 FROM games_room WHERE code = ANY(%s) FOR NO KEY UPDATE"
    url = server.environment["DATABASE_URL"]

    def make_due(code):
        room = f"(SELECT id FROM games_room WHERE code = '{code}')"
        server.sql(f"UPDATE games_game SET due_at = now(), time_limit_at = now() WHERE room_id = {room}")

    with psycopg.connect(url) as holder:
        holder.execute(lock, [[code for code, _, _ in held]])
        make_due(held[0][0])
        for _, _, (tab,) in held:
            tab.send("guess", game=tab.game, row=1, pegs=[0] * 4)
        with psycopg.connect(url) as brief_holder:
            brief_holder.execute(lock, [[brief]])
            briefly_held.send("guess", game=briefly_held.game, row=1, pegs=[0] * 4)
            other.guess(1, [0] * 4)
        assert briefly_held.answer(1)["type"] == "row"
        make_due(due)
        server.sql(f"UPDATE games_room SET stamp = 1 WHERE code = '{due}'")
        other.expect_phase("over")
    # Had the others waited their turn behind these, these would have been refused by now.
    assert [tab.answer(1)["type"] for _, _, (tab,) in held[1:]] == ["row"] * 4


@contextmanager
def half_way_through_resigning(server, tab):
    """Another process, which holds the room's lock until it is given a line."""
    [(code, player, game)] = server.sql(
        f"SELECT code, player_id, game_id FROM games_seat s JOIN games_room r ON r.id = room_id WHERE s.id = {tab.seat}"
    )
    script = f"""
from django.db import transaction
from games.play.commands import ClientMessage
from games.protocol.incoming import Resign
from games.store.transactions import execute
with transaction.atomic():
    execute({code!r}, ClientMessage({player}, Resign({game})))
    input("holding\\n")
"""
    command = [*server.command, "shell", "--no-imports", "-c", script]
    with Popen(command, env=server.environment, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True) as process:
        assert process.stdout.readline() == "holding\n"
        yield process


def test_a_row_that_meets_a_resignation_is_not_stored(cluster):
    _, _, (ann, _bob) = split_race(cluster.first, cluster.second)
    with half_way_through_resigning(cluster.second, ann) as other:
        ann.send("guess", game=ann.game, row=1, pegs=[0] * 4)
        wait_until(lambda: cluster.first.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'transactionid'"))
        other.communicate("go on\n")
    assert ann.expect("error", "row")["code"] == "board_finished"
    ann.sync()
    assert (ann.board()["status"], ann.board()["rows"]) == ("resigned", [])


def test_a_process_that_hangs_does_not_keep_a_room_locked(cluster):
    _, _, (ann, _bob) = split_race(cluster.first, cluster.second)
    with half_way_through_resigning(cluster.second, ann):
        ann.send("guess", game=ann.game, row=1, pegs=[0] * 4)
        assert ann.expect("error", "row", seconds=30)["row"] == 1


def test_presence_mends_itself_after_an_outage_longer_than_its_lease(cluster):
    _, _, (tab, _) = split_race(*cluster[:2])
    cluster.first.sql("DELETE FROM games_connection")
    cluster.first.sql("UPDATE games_seat SET away_since = now()")
    cluster.first.drop_memory()
    tab.expect("state")
    wait_until(lambda: all(seat["online"] for seat in tab.sync()["seats"]))


def test_fifteen_seconds_of_silence_drop_no_socket(cluster):
    _, _, (tab, rival) = split_race(*cluster[:2])
    with pytest.raises(TimeoutError):
        tab.receive(seconds=15)
    rival.guess(1, [0] * 4)
    assert tab.receive()["type"] == "row"


def test_the_same_start_and_the_same_row_through_both(cluster):
    first, second, *_ = cluster
    code, (ann, _), (here, _) = split_room(first, second)
    there = ann.connect(code, second)
    there.send("start")
    start_race(first, here, there)
    assert there.sync()["game"]["number"] == 1

    for row in range(1, 9):
        for tab in (here, there):
            tab.send("guess", game=here.game, row=row, pegs=[row % 6] * 4)
        assert here.answer(row) == there.answer(row)
    assert len(here.sync()["game"]["boards"][0]["rows"]) == 8


def test_winning_rows_through_both_give_one_winner(cluster):
    code, _, tabs = split_room(*cluster[:2])
    tabs[0].send("configure", mode="first_to_crack")
    for _ in range(5):
        start_race(cluster.first, *tabs)
        secret = cluster.first.secret(code)
        for tab in tabs:
            tab.send("guess", game=tab.game, row=1, pegs=secret)
        here, there = (tab.expect_phase("over")["boards"] for tab in tabs)
        assert here == there
        assert sorted((board["place"], board["status"]) for board in here) == [(1, "won"), (2, "unfinished")]
    assert sum(seat["points"] for seat in tabs[0].state["seats"]) == 10


def test_the_last_seat_through_both(cluster):
    host = Person(cluster.first, "Host")
    code = host.create_room()
    for number in range(48):
        Person(cluster.first, f"P{number}").join(code)
    late = [Person(cluster[number % 2], "Late") for number in range(6)]
    for person in late:
        person.http.get("/")
    with ThreadPoolExecutor(len(late)) as threads:
        pages = list(threads.map(lambda person: person.post(f"/r/{code}/join/", name="Late"), late))
    assert sum(page.status_code == 302 for page in pages) == 1
    assert sum("This room is full" in page.text for page in pages) == 5
    assert len(host.connect(code).state["seats"]) == 50


def test_logs_name_the_room_and_hold_nothing_private(cluster):
    server = cluster.first
    code, _, (tab,) = race(server, "Ann", level="extreme")
    member = Person(server, "Logged").sign_up()
    member.post("/accounts/login/", login="Logged", password="a-wrong-password")
    secret = server.secret(code)
    tab.guess(1, secret)
    assert f"Room {code}" in server.output
    for private in (
        "".join(map(str, secret)),
        str(secret),
        PASSWORD,
        "a-wrong-password",
        *member.http.cookies.values(),
    ):
        assert private not in server.output


def test_a_process_without_redis_cannot_join(cluster):
    result = cluster.first.manage("serve", "--port", free_port(), REDIS_URL="")
    assert (result.returncode, "set REDIS_URL" in result.stderr) == (1, True)


def test_logging_in_while_the_guest_plays_on_loses_no_acknowledged_row(cluster):
    first, second, *_ = cluster
    account, visitor = Person(first, "Merger").sign_up(), Person(second, "Visitor")
    codes = [visitor.play_solo("extreme"), visitor.play_solo("hard"), visitor.play_solo("extreme", "/practice/")]
    tabs = [visitor.connect(code, first) for code in codes]

    def keep_playing(tab):
        pegs, acknowledged = [0] * tab.state["room"]["rules"]["pegs"], 0
        with suppress(ConnectionClosed):
            while acknowledged < 19 and tab.guess(acknowledged + 1, pegs)["type"] == "row":
                acknowledged += 1
        return acknowledged

    with ThreadPoolExecutor() as threads:
        playing = [threads.submit(keep_playing, tab) for tab in tabs]
        visitor.name = "Merger"
        visitor.log_in()
    for code, played in zip(codes, playing, strict=True):
        assert len(account.connect(code).board()["rows"]) - played.result() in (0, 1)  # the last answer may be cut off
    assert [tab.expect_close() for tab in tabs] == [4401] * 3
