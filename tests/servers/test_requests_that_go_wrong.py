"""However a request ends, it keeps no database connection and leaves Daphne's housekeeping running."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psycopg
import pytest

from tests.support.people import Person, race
from tests.support.server import PROBED
from tests.support.waiting import wait_until

MOST_BACKENDS = 17


@pytest.fixture
def server(serve, postgresql):
    return serve(command=PROBED, DATABASE_URL=postgresql.new_database(), CODEBREAKER_RATE_LIMITS="off")


def in_use(server):
    """Connections out of the pool, and entries in Daphne's table."""
    return server.probe(
        "stats = connection.pool.get_stats()\n"
        "result = [stats['pool_size'] - stats['pool_available'], len(server.connections)]"
    )


def wait_until_back_to(server, pooled):
    # The threads of rooms and of sweeps each keep one connection.
    wait_until(lambda: (now := in_use(server))[0] <= pooled and now[1] == 0, seconds=40)


def backends(server, where="true"):
    others = "datname = current_database() AND pid <> pg_backend_pid() AND application_name <> 'holder'"
    return [pid for (pid,) in server.sql(f"SELECT pid FROM pg_stat_activity WHERE {others} AND {where}")]


@contextmanager
def locked(server, table):
    with psycopg.connect(server.environment["DATABASE_URL"], application_name="holder") as holder:
        holder.execute(f"LOCK TABLE {table}")
        yield


def send_request(server, person, path, **fields):
    """Returns the open connection, with its answer unread."""
    token = {"csrfmiddlewaretoken": person.http.cookies["csrftoken"]}
    body = str(httpx.QueryParams(fields | token)) if fields else ""
    head = f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {person.cookie}\r\n"
    head += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    client = socket.create_connection(("127.0.0.1", server.port))
    client.sendall((head + body).encode())
    return client


def finished_race(server):
    code, (ann,), (tab,) = race(server, "Ann")
    tab.guess(1, server.secret(code))
    tab.close()
    return code, ann


def test_hundreds_of_abandoned_failed_and_timed_out_requests(server):
    code, ann = finished_race(server)
    people = [Person(server, f"Pupil {number}") for number in range(21)]
    for person in people:
        person.create_room()
    wait_until_back_to(server, 2)

    # Puzzles that Daphne cancels while they wait for the coach, and whose threads then go on to the database.
    server.probe(
        "from games.workers import reviewer\nreviewer.held = reviewer.queue.turn(0)\nreviewer.held.__enter__()"
    )
    waiting = [send_request(server, person, "/puzzles/", level="easy") for person in people]
    wait_until(lambda: server.probe("from games.workers import reviewer\nresult = len(reviewer.queue)") == 22)
    for client in waiting:
        client.close()
    wait_until(lambda: in_use(server)[1] == 0)
    server.probe("from games.workers import reviewer\nreviewer.held.__exit__(None, None, None)")
    wait_until(lambda: server.sql("SELECT count(*) FROM games_game WHERE kind = 'puzzle'") == [(21,)], seconds=60)
    wait_until_back_to(server, 2)

    paths = [f"/r/{code}/report.csv", f"/r/{code}/games/", "/"]
    with locked(server, "games_row, games_record"), ExitStack() as clients:
        kept = [clients.enter_context(send_request(server, ann, paths[number % 3])) for number in range(100)]
        for number in range(200):
            send_request(server, ann, paths[number % 3]).close()
        for client in kept:
            client.settimeout(40)
            with suppress(ConnectionResetError):  # a download is aborted, and a page says that it is unavailable
                assert client.recv(65536).startswith((b"HTTP/1.1 503", b"HTTP/1.1 200"))
        assert len(backends(server)) <= MOST_BACKENDS

    wait_until_back_to(server, 2)
    assert "Ann" in ann.http.get(paths[0]).text


def test_a_download_that_fails_half_way_is_aborted_and_its_query_ends_on_the_server(server):
    code, ann = finished_race(server)
    tab = ann.connect(code)  # keeps the room in memory, so that the download begins
    wait_until(lambda: server.sql("SELECT has_figures FROM games_game") == [(True,)])
    with locked(server, "games_row"):
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            ann.http.get(f"/r/{code}/report.csv")
        assert backends(server, "wait_event_type = 'Lock'") == []
    tab.close()
    wait_until_back_to(server, 2)


def test_idle_connections_that_were_cut_cost_no_request(server):
    people = [Person(server) for _ in range(14)]
    with ThreadPoolExecutor(14) as threads:
        with locked(server, "games_skill"):
            pages = [threads.submit(person.http.get, "/leaderboards/") for person in people]
            # The server's own upkeep may be waiting for that table too.
            wait_until(lambda: len(backends(server, "wait_event_type = 'Lock'")) >= 14)
        assert {page.result().status_code for page in pages} == {200}
    for backend in backends(server):
        server.sql(f"SELECT pg_terminate_backend({backend}, 10000)")
    assert Person(server).http.get("/leaderboards/").status_code == 200


def test_housekeeping_outlives_an_error_and_twisteds_errors_are_logged(serve):
    server = serve(command=PROBED)
    server.probe(
        "from twisted.internet import reactor\n"
        "reactor.callLater(0, lambda: 1 / 0)\n"
        "server.connections['broken'] = {'disconnected': 'not a time'}"
    )
    logged = ("ZeroDivisionError", "Could not clear finished requests", "Could not check a connection")
    wait_until(lambda: all(line in server.output for line in logged))
    assert Person(server).http.get("/rules/").status_code == 200
    server.probe("del server.connections['broken']")
    wait_until(lambda: server.probe("result = len(server.connections)") == 0)


def test_it_stops_although_a_task_swallows_its_cancellation(serve):
    server = serve(command=PROBED)
    server.probe(
        "async def stubborn():\n"
        "    for _ in range(3):\n"
        "        try:\n"
        "            await asyncio.sleep(1000)\n"
        "        except asyncio.CancelledError:\n"
        "            pass\n"
        "server.stubborn = asyncio.ensure_future(stubborn())"
    )
    server.process.terminate()
    assert server.process.wait(20) == 0


def test_at_the_platforms_limit_new_connections_wait(serve):
    server = serve(command=PROBED)
    server.probe("from config.server import accepting\naccepting.MOST_CONNECTIONS = 5")
    clients = [socket.create_connection(("127.0.0.1", server.port), timeout=20) for _ in range(8)]
    for client in clients:
        client.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    assert all(client.recv(4096).startswith(b"HTTP/1.1 200") for client in clients[:5])
    assert server.probe("from config.server import accepting\nresult = len(accepting._open)") == 5
    for client in clients[:5]:
        client.close()
    assert all(client.recv(4096).startswith(b"HTTP/1.1 200") for client in clients[5:])


def test_one_process_alone_listens_to_no_channel_layer(serve):
    """Its in-memory groups expire after a day, which would look like an outage."""
    assert serve(command=PROBED).probe("from channels.layers import get_channel_layer as g\nresult = g().groups") == {}
