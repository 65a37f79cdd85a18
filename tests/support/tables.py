"""Rooms in the test database, driven through the store's transactions."""

import json

from asgiref.sync import async_to_sync
from django.conf import settings
from django.test import Client

from games.models import Account, Game, Player
from games.play import commands
from games.rules import write_pegs
from games.services import accounts, rooms
from games.sessions.identity import GUEST_SESSION_KEY
from games.sessions.store import SessionStore
from games.store import cache, due, transactions
from games.store.loading import load_rooms
from tests.support.engine import EngineTable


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
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    elif player.is_pupil:
        pupil = player.memberships.get().pupil
        client.post(f"/card/{pupil.card}/", {"pupil": pupil.pk, "key": write_pegs(pupil.key)})
    else:
        client.force_login(player.account)
    return client


@async_to_sync
async def downloaded(response):
    return b"".join([part async for part in response])


def downloaded_games(client):
    return json.loads(downloaded(client.get("/accounts/games.json")))["games"]


def stored(game):
    return Game.objects.get(pk=game.id)


class Table(EngineTable):
    guest, member = staticmethod(guest), staticmethod(member)

    @classmethod
    def create(cls, clock, player, level, kind):
        code = rooms.create_room(player, level) if kind == "race" else rooms.open_game(player, level, kind)
        return cls(clock, code, [player])

    @classmethod
    def entered(cls, clock, player, path, **fields):
        """By a form of the site that leads to a room."""
        response = client_of(player).post(path, fields)
        assert response.status_code == 302, response.text
        return cls(clock, response.url.split("/")[2], [player])

    @classmethod
    def daily(cls, clock, player, level="easy", tz="UTC"):
        return cls.entered(clock, player, "/daily/play/", level=level, tz=tz)

    @property
    def room(self):
        return cache.read_room(self.code)

    def ask(self, command):
        outcome = transactions.execute(self.code, command)
        assert outcome.room == load_rooms([self.code])[self.code], "Memory and the database differ"
        return outcome

    def session_of(self, player):
        return client_of(player).cookies[settings.SESSION_COOKIE_NAME].value

    def connect_as(self, person):
        """For anything that has a player's id."""
        return self.connect(Player.objects.get(pk=person.id))

    def sweep(self):
        for code in due.due_rooms():
            transactions.execute(code, commands.Read())
        for board, code in due.due_boards():
            Table(self.clock, code, []).take_turn(board)
