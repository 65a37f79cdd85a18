"""Rooms on the bare engine, with a clock that the test moves. `tests.support.tables` has the same on a database."""

from datetime import UTC, datetime
from itertools import count
from random import Random
from typing import NamedTuple
from uuid import uuid4

import msgspec

from games.coach import suggest
from games.coach.bots import bot_guess
from games.play import commands, engine
from games.play.output.views import state_for
from games.play.state import Player, Room, Settings
from games.play.world import Named
from games.protocol import incoming
from games.store import uptime

PROCESS = uuid4()
_ids = count(1)
_people = {}


class Person(NamedTuple):
    id: int
    name: str
    kind: str


class MemoryWorld:
    def __init__(self):
        self.chance, self.stamp, self.games = Random(1), 1, {}

    def serving_since(self):
        return uptime.serving_since()

    def now(self):
        return datetime.now(UTC)

    def new_ids(self, table, count):
        return [next(_ids) for _ in range(count)]

    def player(self, player_id):
        return Named(Player(player_id, _people[player_id].kind), _people[player_id].name)

    def rename_guest(self, player_id, name):
        _people[player_id] = _people[player_id]._replace(name=name)

    def player_of_session(self, session_key):
        return self.player(int(session_key)).player if session_key else None

    def past_game(self, room_id, game_id):
        return self.games.get(game_id)

    def has_open_solo_game(self, player_id, level):
        return False

    def spend(self, quota, who):
        pass


class EngineTable:
    def __init__(self, clock, code, players):
        self.clock, self.code, self.players = clock, code, list(players)

    # What a table on a database does differently

    @staticmethod
    def guest(name, kind="guest"):
        person = Person(next(_ids), name, kind)
        _people[person.id] = person
        return person

    @classmethod
    def member(cls, name):
        return cls.guest(name, "account")

    @classmethod
    def create(cls, clock, player, level, kind):
        table = cls(clock, "K7M2QX9D", [player])
        table.world, table.room = MemoryWorld(), Room(next(_ids), table.code, kind, Settings(level))
        table.ask(commands.Join(player.id) if table.room.format.shared else commands.PlayAlone(player.id))
        return table

    def ask(self, command):
        decision = engine.decide(self.room, command, self.world)
        self.room = decision.room
        for game in (decision.replaced_game, self.room.game):
            if game and game.is_over:
                self.world.games[game.id] = game
        return decision

    def session_of(self, player):
        return str(player.id)

    def sweep(self):
        self.ask(commands.Read())
        for board in self.game.boards if self.game else ():
            self.take_turn(board)

    # What both do alike

    @classmethod
    def race(cls, clock, *players, level="easy"):
        host, *others = (cls.guest(player) if isinstance(player, str) else player for player in players)
        table = cls.create(clock, host, level, "race")
        for player in others:
            clock.shift(0.01)
            table.join(player)
        table.players += others
        return table

    @classmethod
    def solo(cls, clock, player, level="easy", kind="solo"):
        return cls.create(clock, player, level, kind)

    @property
    def game(self):
        return self.room.game

    @property
    def secret(self):
        return list(self.game.secret)

    @property
    def miss(self):
        return [0] * self.game.rules.pegs  # no level allows that many copies

    def seat(self, player):
        return self.room.seat_of(player.id)

    def board(self, player):
        return self.game.board_of(player.id)

    def join(self, player):
        return self.ask(commands.Join(player.id)).changes

    def say(self, player, kind, **fields):
        message = msgspec.convert({"type": kind, **fields}, incoming.Message)
        return self.ask(commands.ClientMessage(player and player.id, message))

    def send(self, player, kind, **fields):
        return self.say(player, kind, **fields).changes

    def start(self, host=None, **settings):
        host = host or self.players[0]
        if settings:
            self.send(host, "configure", **settings)
        self.send(host, "start")
        self.clock.shift(3)
        return self

    def set_code(self, player, pegs):
        self.send(player, "set_secret", game=self.game.id, pegs=pegs)
        self.clock.shift(3)
        return self

    def guess(self, player, pegs, row=None, game=None):
        row = self.board(player).row_count + 1 if row is None else row
        return self.say(player, "guess", game=game or self.game.id, row=row, pegs=pegs)

    def win(self, player, in_rows=1, seconds=1):
        for _ in range(in_rows - 1):
            self.guess(player, self.miss)
        self.clock.shift(seconds)
        self.guess(player, self.secret)
        return self

    def solve(self, player, wasting=0):
        """From the hints alone, as an honest player would. Each wasted row repeats the first, and tells nothing."""
        rules = self.game.rules
        while self.board(player).is_playing:
            history = self.game.history_of(self.board(player))
            repeats = 0 < len(history) <= wasting
            self.clock.shift(1)
            self.guess(player, list(history[0][0] if repeats else suggest(rules, history)))
        return self

    def resign(self, player):
        self.send(player, "resign", game=self.game.id)
        return self

    def connect(self, player):
        connection = uuid4()
        self.ask(commands.Attach(connection, PROCESS, self.session_of(player) if player else ""))
        return connection

    def disconnect(self, connection):
        self.ask(commands.Detach([connection]))

    def log_in(self, guest, player):
        self.ask(commands.MergeGuest(guest.id, player.id))

    def take_turn(self, board_id):
        if turn := self.ask(commands.ClaimTurn(board_id)).answer:
            self.ask(commands.BotRow(board_id, turn.number, bot_guess(*turn)))

    def wait(self, seconds):
        """Let time pass, and then sweep."""
        self.clock.shift(seconds)
        self.sweep()

    def state(self, player=None):
        return msgspec.json.decode(msgspec.json.encode(state_for(self.room, player and player.id, datetime.now(UTC))))

    def results(self):
        return [(board.status, board.place, board.points) for board in self.game.boards.values()]
