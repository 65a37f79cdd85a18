"""The peer, boardgame.io, under the same players as the game's own benchmark. Only the words on the wire differ."""

import asyncio
import os
import subprocess
from collections import Counter
from contextlib import contextmanager
from uuid import uuid4

from websockets.asyncio.client import connect

from benchmarks.crowd import Crowd, Player
from tests.support.environment import PROJECT
from tests.support.waiting import free_port, is_listening, wait_until


@contextmanager
def serving_peer():
    port = free_port()
    options = {"cwd": PROJECT / "benchmarks" / "peer", "env": os.environ | {"NODE_ENV": "production"}}
    with subprocess.Popen(["node", "server.js", str(port)], stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield process, port
        finally:
            process.kill()


class PeerPlayer(Player):
    def __init__(self, crowd, port, match, seat):
        super().__init__(crowd, None, match, None)
        self.port, self.state, self.synced = port, {"you": seat, "game": {"id": match}}, False

    async def connect(self):
        address = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        self.socket = await connect(address, ping_interval=None, proxy=None)
        await self.socket.recv()
        await self.socket.send("40/race,")
        await self.socket.recv()
        self.reader = asyncio.create_task(self._keep_reading())
        await self.socket.send(f'42/race,["sync","{self.code}","{self.state["you"]}",null,4]')
        await self.until(lambda: self.synced)

    async def send(self, kind, *, game, row, pegs):
        seat = self.state["you"]
        move = f'{{"type":"MAKE_MOVE","payload":{{"type":"{kind}","args":[{pegs}],"playerID":"{seat}"}}}}'
        await self.socket.send(f'42/race,["update",{move},0,"{game}","{seat}"]')

    def _read(self, frame):
        """Its frames are not even parsed, which is in its favour too."""
        if frame.startswith('42/race,["update"'):
            seat = int(frame[frame.index('"last":"by') + len('"last":"by')])
            self._see(self.code, seat, self.rows_seen[self.code, seat] + 1)
        self.synced = self.synced or frame.startswith('42/race,["sync"')
        self.heard.set()


class PeerCrowd(Crowd):
    """For a short while only: it answers no pings."""

    def __init__(self, port, players):
        self.level, self.size = "extreme", 4
        matches = [uuid4().hex for _ in range(players // self.size)]
        self.rooms = [[PeerPlayer(self, port, match, seat) for seat in range(self.size)] for match in matches]
        self.players = [player for room in self.rooms for player in room]
        self.due, self.delays, self.faults = {}, [], Counter()

    async def __aenter__(self):
        await self.each("Connecting", PeerPlayer.connect, self.players, at_once=1)
        return self

    def _stored_rows(self):
        return self.due  # it stores nothing

    def _open_connections(self):
        return 0
