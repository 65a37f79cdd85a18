import os
import re
import signal
import socket
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import ifaddr
import psutil
import pytest

from config.environment import email_url, sqlite_database, stored_secret_key
from config.server.addresses import network_address
from tests.support.environment import PROJECT
from tests.support.people import Person, race
from tests.support.server import Server
from tests.support.waiting import free_port, is_listening, wait_until


def one_line(result):
    assert result.returncode != 0
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_it_prints_its_address_and_needs_no_setup(server):
    http = Person(server).http
    assert f"running at {server.url}/" in server.output
    assert stat.S_IMODE((server.folder / "data" / "secret_key").stat().st_mode) == 0o600
    assert "URLconf" not in http.get("/nowhere/").text
    assert http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "'elsewhere.example'. If players use that address, set PUBLIC_URL" in server.output
    style = http.get(re.search(r'href="([^"]+\.css)"', http.get("/").text)[1])
    assert (style.status_code, style.headers["Content-Encoding"]) == (200, "gzip")


def test_serving_is_what_it_does_when_no_command_is_named(tmp_path):
    server = Server(tmp_path).launch(subcommand=())
    try:
        assert Person(server.wait_until_ready()).http.get("/healthz").status_code == 200
    finally:
        server.stop()


def test_a_port_in_use(server):
    assert f"Port {server.port} is already in use" in one_line(server.manage("serve", "--port", server.port))


def test_a_second_process_without_redis(server):
    assert "set REDIS_URL" in one_line(server.manage("serve", "--port", free_port()))


def test_an_unwritable_data_folder(tmp_path):
    (tmp_path / "file").touch()
    result = Server(tmp_path).manage("serve", CODEBREAKER_DATA_DIR=str(tmp_path / "file" / "data"))
    assert "Cannot write to the data folder" in one_line(result)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "games.example.org"),
        ("PUBLIC_URL", "https://example.org/games"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/game"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:{closed}/game"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}"),
        ("EMAIL_URL", "mail.example.org"),
        ("CODEBREAKER_TRUSTED_PROXIES", "the proxy"),
        ("CODEBREAKER_SIGNUPS", "closed"),
    ],
)
def test_a_setting_that_cannot_work_is_named_without_its_password(tmp_path, name, value):
    line = one_line(Server(tmp_path).manage("serve", "--port", free_port(), **{name: value.format(closed=free_port())}))
    assert name in line
    assert "hunter2" not in line


def test_on_every_interface_invitations_use_the_networks_address(serve):
    server = serve(host="0.0.0.0")
    if not (printed := re.search(r"same network can use (http://(\S+))/", server.output)):
        pytest.skip("This machine is on no network.")
    ann = Person(server, "Ann")
    code = ann.create_room()
    assert f'value="{printed[1]}/r/{code}/"' in ann.http.get(f"/r/{code}/").text
    assert not printed[2].startswith(("127.", "0."))
    for host in (printed[2], socket.gethostname()):
        assert ann.http.get("/", headers={"Host": host}).status_code == 200


def test_after_a_crash_seats_boards_presence_and_deadlines_are_right(serve):
    server = serve()
    code, (ann, _), (tab, _) = race(server, "Ann", "Bob")
    answer = tab.guess(1, [0, None, 1, 1])
    timed, _, _ = race(server, "Cat")
    server.stop(signal.SIGKILL)
    server.sql("UPDATE games_lease SET expires_at = datetime('now')")
    server.sql("UPDATE games_game SET time_limit_at = datetime('now'), due_at = datetime('now') WHERE id = 2")
    server.start()

    again = ann.connect(code)
    assert (again.seat, again.board()["rows"][0]["pegs"]) == (tab.seat, [0, None, 1, 1])
    assert again.guess(1, [0, None, 1, 1]) == answer
    wait_until(lambda: [seat["online"] for seat in again.sync()["seats"]] == [True, False])
    assert Person(server).connect(timed).state["game"]["ending"] == "time_limit"


def test_a_coach_that_hangs_is_replaced(serve):
    server = serve()
    ann = Person(server, "Ann")
    coach = f"/r/{ann.play_solo(path='/practice/')}/coach/"
    assert ann.post(coach, suggest="yes").status_code == 200
    [worker] = [
        child for child in psutil.Process(server.process.pid).children() if "LokyProcess" in str(child.cmdline())
    ]
    worker.suspend()
    assert ann.post(coach, suggest="yes").status_code == 503
    assert ann.post(coach, suggest="yes").status_code == 200
    wait_until(lambda: not worker.is_running())


def test_a_key_that_can_only_be_read_is_enough(tmp_path):
    (tmp_path / "secret_key").write_text("kept\n")
    os.utime(tmp_path / "secret_key", (1, 1))
    assert (stored_secret_key(tmp_path), (tmp_path / "secret_key").stat().st_mtime) == ("kept", 1)


def test_invitations_skip_a_virtual_adapter(monkeypatch):
    cards = {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "Intel(R) Wi-Fi 6": "192.168.1.4"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_address() == "192.168.1.4"


def test_it_stops_cleanly_while_a_page_is_being_made(serve):
    server = serve()
    ann = Person(server, "Ann")
    tab = ann.connect(ann.create_room())  # Daphne waits only for the first of its connections to end
    path = server.folder / "data" / "codebreaker.sqlite3"
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(path)) as database:
        database.execute("BEGIN IMMEDIATE")
        threads = {thread.id for thread in psutil.Process(server.process.pid).threads()}
        for _ in range(4):  # more than the threads that are idle, so a new one shows that they are being made
            pool.submit(ann.create_room)
        wait_until(lambda: {thread.id for thread in psutil.Process(server.process.pid).threads()} - threads)
        Person(server).http.get("/rules/")
        server.process.terminate()
        wait_until(lambda: not is_listening(server.port))
    tab.close()
    assert server.process.wait(20) == 0
    assert "Traceback" not in server.output


def test_the_coach_runs_at_a_priority_that_full_cores_still_serve(server):
    ann = Person(server, "Ann")
    assert ann.post(f"/r/{ann.play_solo(path='/practice/')}/coach/", suggest="yes").status_code == 200
    own = psutil.Process(server.process.pid)
    workers = [child for child in own.children() if "LokyProcess" in str(child.cmdline())]
    assert {(os.sched_getscheduler(one.pid), one.nice() - own.nice()) for one in workers} == {(os.SCHED_OTHER, 5)}


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_the_games_own_and_the_changelogs_latest(tmp_path, arguments):
    latest = re.search(r"^## (\S+)", (PROJECT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert Server(tmp_path).manage(*arguments).stdout == f"Codebreaker {latest}\n"


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtps", 465), ("smtp+ssl", 465)])
def test_mail_goes_to_its_schemes_usual_port(monkeypatch, scheme, port):
    monkeypatch.setenv("EMAIL_URL", f"{scheme}://mail.example.org")
    assert email_url().endswith(f"mail.example.org:{port}")


def test_sqlite_syncs_fully_on_every_platform(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript(sqlite_database(tmp_path)["OPTIONS"]["init_command"])
        assert [database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(2,), (1,)]
