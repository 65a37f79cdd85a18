import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.uri import parse_uri

from games import limits
from tests.support.people import Person, race
from tests.support.waiting import wait_until


def test_sockets_from_another_origin_are_refused(server):
    address = f"ws://127.0.0.1:{server.port}/ws/r/{Person(server, 'Ann').create_room()}/"
    for origin in (None, "null", "http://elsewhere.example", f"http://127.0.0.1:{server.port + 1}"):
        with pytest.raises(InvalidStatus, match="403"), connect(address, origin=origin, proxy=None):
            pass


def test_a_large_body_is_refused_declared_or_not(server):
    http = Person(server).http
    for body in (b"x" * 3_000_000, iter([b"x" * 50_000] * 4)):
        response = http.post("/accounts/login/", content=body)
        assert (response.status_code, response.text) == (413, "A request can have up to 64 KiB.\n")


def test_a_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n")
        assert client.recv(99).startswith(b"HTTP/1.1 413")


def test_a_client_cannot_set_the_script_name(server):
    for value in (b"/elsewhere", b"\xff"):
        page = Person(server).http.get("/", headers={b"Daphne-Root-Path": value})
        assert (page.status_code, "/elsewhere" in page.text) == (200, False)


def test_what_cannot_be_read_is_no_server_error(server):
    person, unknown_charset = Person(server), "charset*=bad''%41"
    assert person.http.get("/", headers={"Content-Type": f"a/b; {unknown_charset}"}).status_code == 400
    assert person.http.get("/games/x/review/9223372036854775808/").status_code == 404
    person.http.get("/")
    part = f"--x\r\nContent-Disposition: form-data; name=a; {unknown_charset}\r\n\r\n1\r\n--x--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert person.http.post("/play/", content=part, headers=headers).status_code in (400, 403)


def test_a_request_that_is_dripped_in_is_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=1) as client:

        def is_closed():
            with suppress(TimeoutError):
                try:
                    client.sendall(b"a")
                    return client.recv(1) == b""
                except ConnectionError:
                    return True

        client.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
        assert wait_until(is_closed, seconds=limits.REQUEST_SECONDS + 15)


def test_a_burst_of_log_ins_takes_turns(serve):
    server = serve()
    pupils = [Person(server, f"Nobody {number}") for number in range(60)]
    for pupil in pupils:
        pupil.http.cookies["csrftoken"] = "a" * 32
    process, most_threads = psutil.Process(server.process.pid), 0
    with ThreadPoolExecutor(len(pupils)) as threads:
        tries = [threads.submit(pupil.post, "/accounts/login/", login=pupil.name, password="x") for pupil in pupils]
        while wait(tries, timeout=0.02).not_done:
            most_threads = max(most_threads, process.num_threads())
    assert {attempt.result().status_code for attempt in tries} == {200}
    assert 0 < most_threads < 30


def test_a_huge_frame_closes_its_socket(server):
    _, _, (tab,) = race(server, "Ann")
    tab.socket.send("x" * (limits.FRAME_BYTES + 1))
    assert tab.expect_close() in (1009, None)


def test_a_flood_is_refused_then_cut_off_while_another_room_plays(server):
    (_, _, (flooder,)), (_, _, (other,)) = race(server, "Flooder"), race(server, "Other")
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flooder.send("sync")
    assert other.guess(1, [0] * 4)["type"] == "row"
    assert flooder.expect_close() == 4429
    assert sum(frame.get("code") == "rate_limited" for frame in flooder.frames) >= 100


def test_reactions_reach_the_room_at_a_gentle_pace(server):
    _, _, (ann, bob) = race(server, "Ann", "Bob")
    for _ in range(10):
        ann.send("react", reaction="nice")
    assert bob.expect("reaction") == {"type": "reaction", "seat": ann.seat, "reaction": "nice"}
    assert ann.expect("error")["code"] == "rate_limited"


def test_one_socket_too_many_is_told_why(server):
    ann = Person(server, "Ann")
    code = ann.create_room()
    *tabs, extra = (ann.connect(code) for _ in range(limits.SOCKETS_PER_PLAYER + 1))
    assert all(tab.state for tab in tabs)
    assert (extra.first["code"], extra.expect_close()) == ("too_many_sockets", 4429)


def test_a_client_that_never_reads_is_dropped(serve):
    server = serve(CODEBREAKER_RATE_LIMITS="off")
    code, people, (talker,) = race(server, "Talker")
    for number in range(30):
        Person(server, f"{number:030}").join(code)
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/r/{code}/"), origin=server.url)
    protocol.send_request(protocol.connect())

    def connections():
        return server.sql("SELECT count(*) FROM games_connection")[0][0]

    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(b"".join(protocol.data_to_send()))
        wait_until(lambda: connections() == 2)
        sync = b'{"type":"sync"}'
        deaf.sendall((bytes([0x81, 0x80 | len(sync)]) + bytes(4) + sync) * 2500)  # asks for about 10 MB
        wait_until(lambda: connections() == 1, seconds=40)
    assert talker.guess(1, [0] * 4)["type"] == "row"
    assert people[0].http.get("/healthz").status_code == 200


def test_a_class_signs_up_and_joins_from_one_address_at_once(serve):
    server = serve()
    teacher = Person(server, "Teacher")
    code = teacher.create_room()
    with ThreadPoolExecutor(35) as pupils:
        list(pupils.map(lambda number: Person(server, f"Pupil {number}").sign_up().join(code), range(35)))
    assert len(teacher.connect(code).state["seats"]) == 36
