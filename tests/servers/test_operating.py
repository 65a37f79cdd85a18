"""What the server tells its operator: its metrics, its health, and why it cannot start."""

import signal
import socket
import sys

import httpx
import psycopg
import pytest
from autobahn.websocket.protocol import WebSocketProtocol
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from config.environment import channel_prefix
from tests.support.environment import PROJECT
from tests.support.people import Person, race
from tests.support.server import Server
from tests.support.waiting import wait_until

TOKEN = "a-token"


def scrape(server):
    """As Prometheus does, by a container's own name."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Host": "codebreaker-app-1:8000"}
    text = httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False).raise_for_status().text
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {(sample.name.removeprefix("codebreaker_"), *sample.labels.values()): sample.value for sample in samples}


def one_line_of(server):
    assert server.launch().process.wait(60) == 1
    [line] = server.output.strip().splitlines()
    return line


def test_metrics_count_what_happens_and_name_nobody(serve):
    server = serve(CODEBREAKER_METRICS_TOKEN=TOKEN)
    code, [ann, _], tabs = race(server, "Ann", "Bob")
    ann.http.get(f"/r/{code}/"), ann.http.get("/no-such-page/")
    for tab in tabs:
        tab.guess(1, [0, 0, 0, 0]), tab.guess(1, [0, 0, 0, 0]), tab.guess(2, server.secret(code))
    wait_until(lambda: scrape(server)["scoring_backlog",] == 0)
    found = scrape(server)
    assert (found["sockets",], found["rows_total",], found["coach_queue",]) == (2, 4, 0)
    assert found["commit_seconds_count",] >= 6
    assert (found["pages_total", "room", "200"], found["page_seconds_count", "unknown"]) == (1, 1)
    assert not any(private in str(found) for private in (code, "Ann", "no-such-page"))
    for sent in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xe9"}):
        assert ann.http.get("/metrics", headers=sent).status_code == 401


def test_there_are_no_metrics_without_a_token(server):
    assert Person(server).http.get("/metrics", headers={"Authorization": "Bearer"}).status_code == 404


def test_processes_share_the_scoring_and_take_over_from_one_that_has_gone(serve, postgresql, redis):
    shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, "CODEBREAKER_METRICS_TOKEN": TOKEN}
    first, second = serve(**shared), serve(**shared)
    wait_until(lambda: len(first.sql("SELECT * FROM games_lease")) == 2)
    ann = Person(first, "Ann")
    for _ in range(4):
        code = ann.play_solo()
        ann.connect(code).guess(1, first.secret(code))
    unscored = "SELECT count(*) FROM games_game WHERE NOT has_figures"
    wait_until(lambda: first.sql(unscored) == [(0,)])

    second.stop(signal.SIGKILL)
    first.sql("UPDATE games_lease SET expires_at = now() + interval '1 hour'")
    first.sql("UPDATE games_game SET has_figures = false")
    wait_until(lambda: first.sql(unscored) == [(2,)])
    assert scrape(first)["scoring_backlog",] == 0
    first.sql("UPDATE games_lease SET expires_at = now()")
    wait_until(lambda: first.sql(unscored) == [(0,)])


def test_health_names_a_database_that_is_read_only_and_a_row_waits_for_it(serve, postgresql, redis):
    url = postgresql.new_database()
    server, name = serve(DATABASE_URL=url, REDIS_URL=redis.url), url.rpartition("/")[2]
    ann = Person(server, "Ann")
    tab = ann.connect(ann.play_solo())

    def set_read_only(switch):
        with psycopg.connect(url.replace(f"/{name}", "/postgres"), autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {switch}")
            admin.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")

    set_read_only("on")
    wait_until(lambda: ann.http.get("/healthz").json().get("cause") == "The database is read-only.")
    assert ann.http.get("/healthz").status_code == 503
    assert tab.guess(1, [0, 0, 0, 0])["code"] == "unavailable"
    assert ann.post("/rooms/new/", level="easy").status_code == 503
    set_read_only("off")
    wait_until(lambda: ann.http.get("/healthz").json()["status"] == "ok")
    wait_until(lambda: tab.guess(1, [0, 0, 0, 0])["type"] == "row")

    Redis.from_url(redis.url).execute_command("ACL SETUSER default resetchannels")
    assert ann.http.get("/healthz").json() == {
        "status": "degraded",
        "database": "ok",
        "redis": "down",
        "cause": "Redis does not let this user use channels.",
    }
    assert "Traceback" not in server.output
    assert "channels" in one_line_of(Server(server.folder, DATABASE_URL=url, REDIS_URL=redis.url))


def test_a_database_that_cannot_be_used_stops_the_start_with_one_line(tmp_path, postgresql):
    url = postgresql.new_database()
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute("CREATE ROLE onlooker LOGIN")
    assert "must own the database" in one_line_of(
        Server(tmp_path, DATABASE_URL=url.replace("codebreaker@", "onlooker@"))
    )
    assert '"pgbouncer"' in one_line_of(Server(tmp_path, DATABASE_URL=f"{url}?pgbouncer=true"))


def test_an_sqlite_that_is_too_old_stops_the_start_with_one_line(tmp_path):
    older = f"import sqlite3, sys; sys.path[0] = {str(PROJECT)!r}; sqlite3.sqlite_version_info = (3, 32, 3)"
    command = (sys.executable, "-c", f"{older}; from config.cli import main; main()")
    assert "SQLite 3.32.3, and 3.33 is needed" in one_line_of(Server(tmp_path, command=command))


def test_another_sites_cookie_is_ignored_whatever_its_bytes(server):
    ann = Person(server, "Ann")
    code, foreign = ann.play_solo(), "city=Åre".encode()
    cookie = foreign + f"; {ann.cookie}; ".encode() + foreign
    assert httpx.get(f"{server.url}/r/{code}/", headers={"Cookie": cookie}, trust_env=False).status_code == 200
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        lines = [f"GET /ws/r/{code}/ HTTP/1.1", f"Host: 127.0.0.1:{server.port}", f"Origin: {server.url}"]
        lines += ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
        lines += ["Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "Cookie: "]
        raw.sendall("\r\n".join(lines).encode() + cookie + b"\r\n\r\n")
        received = b""
        while b'"type"' not in received and (more := raw.recv(4096)):
            received += more
    assert b'"type":"state"' in received


def test_a_catalogue_is_cached_only_under_its_own_release(client, settings):
    assert client.get(f"/translations/es.js?{settings.RELEASE}")["Cache-Control"] == "max-age=31536000"
    assert "no-store" in client.get("/translations/es.js?another")["Cache-Control"]


@pytest.mark.parametrize("address", ["unix:///run/redis.sock?db={}", "redis://host/{}", "redis://host?db={}"])
def test_two_sites_on_one_redis_have_their_own_channels(address):
    assert [channel_prefix(address.format(number)) for number in (1, 2)] == ["codebreaker/1", "codebreaker/2"]


def test_the_private_member_of_autobahn_is_still_there():
    assert callable(WebSocketProtocol._dataReceived)
