"""Many players on real sockets, who keep the books on every row."""

import asyncio
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random
from statistics import quantiles
from time import perf_counter

import msgspec
from tqdm import tqdm
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.rules import LEVELS

PATIENCE_SECONDS = 120


class Player:
    def __init__(self, crowd, server, code, cookie):
        self.crowd, self.server, self.code, self.cookie = crowd, server, code, cookie
        self.state, self.rows_seen, self.starts_at = None, Counter(), 0
        self.heard = asyncio.Event()

    async def connect(self):
        for failures in range(30):
            if await self.try_socket():
                return
            await asyncio.sleep(min(8, 0.25 * 2**failures) * self.crowd.rng.uniform(0.5, 1))
        raise SystemExit("A player could not connect.")

    async def try_socket(self):
        options = {"origin": self.server.url, "additional_headers": {"Cookie": self.cookie}}
        address = f"ws://127.0.0.1:{self.server.port}/ws/r/{self.code}/"
        with suppress(OSError, WebSocketException):
            self.socket = await connect(address, ping_interval=None, open_timeout=15, proxy=None, **options)
            await self._read_first_state()
            self.reader = asyncio.create_task(self._keep_reading())
            return True
        return False

    async def send(self, kind, **fields):
        await self.socket.send(msgspec.json.encode({"type": kind, **fields}), text=True)

    async def leave(self):
        await self.socket.close()
        await self.reader

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self.heard.clear()
                await self.heard.wait()

    async def until_playing(self, after=None):
        await self.until(lambda: self.phase == "playing" and self.game != after)
        await asyncio.sleep(self.starts_at - perf_counter())

    async def play_row(self, due=None, pegs=None):
        """By default a row that cannot win, since no level allows that many copies."""
        game, seat = self.game, self.state["you"]
        row = self.rows_seen[game, seat] + 1
        self.crowd.due[game, seat, row] = due or perf_counter()
        await self.send("guess", game=game, row=row, pegs=pegs or [row % 6] * LEVELS[self.crowd.level].pegs)
        await self.until(lambda: self.rows_seen[game, seat] >= row)
        return row

    @property
    def game(self):
        return self.state["game"] and self.state["game"]["id"]

    @property
    def phase(self):
        return self.state["game"] and self.state["game"]["phase"]

    async def _read_first_state(self):
        try:
            async with asyncio.timeout(15):
                self._read(await self.socket.recv())
        except (TimeoutError, asyncio.CancelledError):
            self.socket.transport.abort()  # or it would keep its place in the room beside the next attempt
            raise

    async def _keep_reading(self):
        with suppress(WebSocketException):
            async for frame in self.socket:
                self._read(frame)

    def _read(self, frame):
        message = msgspec.json.decode(frame)
        if message["type"] == "row":
            if message["row"] != self.rows_seen[message["game"], message["seat"]] + 1 and "pegs" not in message:
                self.crowd.faults["rows doubled or out of order"] += 1
            self._see(message["game"], message["seat"], message["row"])
        elif message["type"] == "state":
            self.state = message
            if game := message["game"]:
                self.starts_at = perf_counter() + game["starts_in_ms"] / 1000
                for board in game["boards"]:
                    self._see(game["id"], board["seat"], len(board["rows"]))
        elif message["type"] == "draft":
            self.crowd.drafts_heard += 1
        elif message["type"] == "error":
            self.crowd.faults[message["code"]] += 1
        self.heard.set()

    def _see(self, game, seat, rows):
        while self.rows_seen[game, seat] < rows:
            self.rows_seen[game, seat] += 1
            if seat != self.state["you"] and (due := self.crowd.due.get((game, seat, self.rows_seen[game, seat]))):
                self.crowd.delays.append(perf_counter() - due)


def _named(cookie):
    """The release that is measured `--against` this one may give only a session's key."""
    return cookie if "=" in cookie else f"sessionid={cookie}"


class Crowd:
    """Rooms of new accounts. With several servers, each room is on one if it is `routed`, or else split."""

    player_class = Player

    def __init__(self, servers, players, level, size=4, routed=False):
        command = [sys.executable, "-m", "benchmarks.seating", str(players // size), str(size), level]
        environment = servers[0].environment | {"DJANGO_SETTINGS_MODULE": "config.settings"}
        seated = msgspec.json.decode(
            subprocess.check_output(command, env=environment, cwd=servers[0].command[-1].parent)
        )
        self.servers, self.level, self.size, self.rng = servers, level, size, Random(1)
        self.rooms = [
            [
                self.player_class(self, servers[(room if routed else seat) % len(servers)], code, _named(cookie))
                for seat, cookie in enumerate(cookies)
            ]
            for room, (code, cookies) in enumerate(seated.items())
        ]
        self.players = [player for room in self.rooms for player in room]
        self.due, self.delays, self.faults = {}, [], Counter()
        self.drafts_heard = 0

    async def __aenter__(self):
        await self.each("Connecting", self.player_class.connect, self.players, at_once=100)
        await self.each("Starting", self._start, self.rooms, at_once=50)
        await self.each("Counting down", Player.until_playing, self.players)
        return self

    async def __aexit__(self, *exception):
        await self.each("Leaving", self.player_class.leave, self.players, at_once=100)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self._open_connections() and not exception[0]:
                await asyncio.sleep(0.5)

    async def each(self, title, action, items, at_once=100_000):
        turns = asyncio.Semaphore(at_once)
        with tqdm(total=len(items), desc=title, leave=False, disable=None) as progress:

            async def act(item):
                async with turns:
                    await action(item)
                progress.update()

            await asyncio.gather(*map(act, items))

    async def _start(self, room):
        host = next(player for player in room if player.state["you"] == player.state["room"]["owner"])
        await host.send("start")
        await host.until(lambda: host.phase == "playing")

    async def until_delivered(self):
        with suppress(TimeoutError):
            async with asyncio.timeout(20):
                while len(self.delays) < len(self.due) * (self.size - 1):
                    await asyncio.sleep(0.005)

    def audit(self):
        """Stop the benchmark unless every row is stored once and reached each rival once."""
        self.faults["rows lost or doubled on disk"] += sorted(self._stored_rows()) != sorted(self.due)
        self.faults["deliveries lost"] += abs(len(self.due) * (self.size - 1) - len(self.delays))
        if faults := +self.faults:
            raise SystemExit(f"FAILED: {dict(faults)}")

    def delay_ms(self, percentile):
        return 1000 * quantiles(self.delays, n=100)[percentile - 1]

    def _stored_rows(self):
        games = ", ".join(map(str, {game for game, _, _ in self.due}))
        return self.servers[0].sql(
            "SELECT game_id, seat_id, number FROM games_row r JOIN games_board b ON b.id = r.board_id "
            f"WHERE game_id IN ({games})"
        )

    def _open_connections(self):
        return self.servers[0].sql("SELECT count(*) FROM games_connection")[0][0]
