"""Players who use a real server through its public interface alone."""

import json
import ssl
import time
from itertools import count

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PASSWORD = "plum-otter-carousel"
_numbers = count()
_TLS = ssl.create_default_context()  # slow to make, so made once


class Person:
    def __init__(self, server, name=""):
        self.name, self.url = name, server.url
        self.http = httpx.Client(base_url=server.url, timeout=30, trust_env=False, verify=_TLS)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/")
        return self.http.post(path, data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields})

    def _follow(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 302, response.text
        return response.headers["location"]

    def sign_up(self, **fields):
        self._follow("/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD, **fields)
        return self

    def log_in(self):
        self._follow("/accounts/login/", login=self.name, password=PASSWORD)
        return self

    def create_room(self, level="easy"):
        return self._follow("/rooms/new/", level=level, name=self.name).split("/")[2]

    def play_solo(self, level="easy", path="/play/"):
        return self._follow(path, level=level, name=self.name).split("/")[2]

    def join(self, code):
        self._follow(f"/r/{code}/join/", name=self.name)
        return self

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    def connect(self, code, server=None, query=""):
        return Tab(server.url if server else self.url, code, self.cookie, query)


class Tab:
    """One socket. `frames` keeps everything that it was ever sent."""

    def __init__(self, url, code, cookie, query=""):
        address = f"ws{url[4:]}/ws/r/{code}/{query}"
        self.socket = connect(address, origin=url, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None)
        self.socket.__enter__()
        self.frames = []
        self.state = None
        self.first = self.receive()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self, seconds=20):
        message = json.loads(self.socket.recv(seconds))
        self.frames.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def expect(self, *kinds, where=lambda message: True, seconds=20):
        deadline = time.monotonic() + seconds
        while True:
            message = self.receive(deadline - time.monotonic())
            if message["type"] in kinds and where(message):
                return message

    def expect_phase(self, phase):
        return self.expect("state", where=lambda state: state["game"] and state["game"]["phase"] == phase)["game"]

    def expect_close(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def sync(self):
        """The state as it is now, after everything that was already on its way."""
        self.send("ping")
        self.expect("pong")
        self.send("sync")
        return self.expect("state")

    def guess(self, row, pegs):
        self.send("guess", game=self.game, row=row, pegs=pegs)
        return self.answer(row)

    def answer(self, row):
        return self.expect(
            "row", "error", where=lambda m: m["type"] == "error" or (m["seat"], m["row"]) == (self.seat, row)
        )

    def close(self):
        self.socket.close()

    @property
    def seat(self):
        return self.state["you"]

    @property
    def game(self):
        return self.state["game"]["id"]

    def board(self, seat=None):
        return next(board for board in self.state["game"]["boards"] if board["seat"] == (seat or self.seat))


def start_race(server, host, *others):
    """Start a game, and bring its start forward so that no test waits out the countdown."""
    host.send("start")
    for tab in (host, *others):
        tab.expect_phase("playing")
    server.skip_countdown(host.state["room"]["code"])


def race(server, *names, level="easy"):
    """A running race: its code, its people, and their tabs."""
    people = [Person(server, name) for name in names]
    code = people[0].create_room(level)
    tabs = [person.join(code).connect(code) for person in people]
    start_race(server, *tabs)
    return code, people, tabs


def split_room(first, second, level="easy"):
    ann, bob = Person(first, f"Ann {next(_numbers)}").sign_up(), Person(second, "Bob")
    code = ann.create_room(level)
    return code, (ann, bob), (ann.connect(code), bob.join(code).connect(code))


def split_race(first, second, level="easy"):
    code, people, tabs = split_room(first, second, level)
    start_race(first, *tabs)
    return code, people, tabs
