"""Rooms driven through the services, with a clock that the test moves."""

from uuid import uuid4

import msgspec
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.utils import timezone

from games.coach.bots import bot_guess
from games.models import Account, Room
from games.protocol import incoming
from games.queries.identity import GUEST_SESSION_KEY
from games.queries.visibility import state_for
from games.rules import read_code
from games.services import accounts, bots, commands, due, lone_rooms, presence, rows, seating

PROCESS = uuid4()


def guest(name):
    return accounts.create_guest(name)


def member(name, password=None):
    return Account.objects.create_user(name, password=password).player


def client_of(player):
    client = Client()
    if player.is_guest:
        session = SessionStore()
        session[GUEST_SESSION_KEY] = player.pk
        session.create()
        client.cookies["sessionid"] = session.session_key
    else:
        client.force_login(player.account)
    return client


class Table:
    def __init__(self, clock, code, players):
        self.clock, self.code, self.players = clock, code, list(players)

    @classmethod
    def race(cls, clock, *players, level="easy"):
        players = [guest(player) if isinstance(player, str) else player for player in players]
        table = cls(clock, seating.create_room(players[0], level).code, players)
        for player in players[1:]:
            clock.shift(0.01)
            seating.join_room(table.code, player)
        return table

    @classmethod
    def solo(cls, clock, player, level="easy", kind="solo"):
        return cls(clock, lone_rooms.open_game(player, level, kind).room.code, [player])

    @property
    def room(self):
        return Room.objects.get(code=self.code)

    @property
    def game(self):
        return self.room.game

    @property
    def secret(self):
        return list(read_code(self.game.secret))

    @property
    def miss(self):
        return [0] * self.game.rules.pegs  # no level allows that many copies

    def seat(self, player):
        return self.room.seats.get(player=player)

    def board(self, player):
        return self.game.boards.get(player=player)

    def send(self, player, kind, **fields):
        return commands.carry_out(self.code, player.pk, msgspec.convert({"type": kind, **fields}, incoming.Message))

    def start(self, host=None, **settings):
        host = host or self.players[0]
        if settings:
            self.send(host, "configure", **settings)
        self.send(host, "start")
        self.clock.shift(3)
        return self

    def guess(self, player, pegs, row=None):
        row = self.board(player).row_count + 1 if row is None else row
        return rows.play_row(self.code, player.pk, self.game.pk, row, pegs)

    def win(self, player, in_rows=1, seconds=1):
        for _ in range(in_rows - 1):
            self.guess(player, self.miss)
        self.clock.shift(seconds)
        self.guess(player, self.secret)
        return self

    def resign(self, player):
        self.send(player, "resign", game=self.game.pk)
        return self

    def connect(self, player):
        connection = uuid4()
        key = client_of(player).cookies["sessionid"].value if player else ""
        presence.attach(self.code, connection, PROCESS, key, known_as=None)
        return connection

    def disconnect(self, connection):
        presence.detach(self.code, [connection])

    def wait(self, seconds):
        """Let time pass, and then sweep."""
        self.clock.shift(seconds)
        for code in due.due_rooms():
            due.apply_due(code)
        for board, code in due.due_boards():
            if turn := bots.begin_turn(code, board)[0]:
                bots.finish_turn(code, board, len(turn.history) + 1, bot_guess(*turn))

    def state(self, player=None):
        state = state_for(presence.read_room(self.code), player and player.pk, timezone.now())
        return msgspec.json.decode(msgspec.json.encode(state))

    def results(self):
        return [(board.status, board.place, board.points) for board in self.game.boards.order_by("pk")]
