from uuid import uuid4

import pytest

from games import limits
from games.rules import Refused
from games.services import rooms
from games.store import due, quotas
from tests.support.engine import PROCESS
from tests.support.tables import Table, guest


def test_connections_expire_unless_their_process_renews_them(table):
    connection = table.connect(table.players[0])
    table.clock.shift(10)
    due.renew(PROCESS)
    table.clock.shift(10)
    assert due.expired_connections(uuid4()) == {}
    table.clock.shift(2)
    assert due.expired_connections(uuid4()) == {table.code: [connection]}
    assert due.expired_connections(PROCESS) == {}


def test_rooms_and_games_have_quotas_that_pass(db, clock, settings):
    ann = guest("Ann")
    for _ in range(limits.ROOMS_PER_PLAYER.allowed):
        rooms.create_room(ann, "easy")
    with pytest.raises(Refused, match="too_many_rooms"):
        rooms.create_room(ann, "easy")
    for _ in range(limits.GAMES_PER_PLAYER.allowed):
        Table.solo(clock, ann).resign(ann)
    with pytest.raises(Refused, match="too_many_games"):
        Table.solo(clock, ann)

    clock.shift(60)
    assert not Table.solo(clock, ann).game.is_over
    settings.RATE_LIMITS = False
    assert Table.race(clock, ann).seat(ann)


def test_a_player_has_one_room_for_each_kind_and_level(db):
    ann = guest("Ann")
    asked = [("easy", "solo"), ("hard", "solo"), ("easy", "practice"), ("easy", "solo")]
    codes = [rooms.open_game(ann, *which) for which in asked]
    assert (len(set(codes)), codes[0]) == (3, codes[3])


def test_a_clock_that_steps_back_does_not_lengthen_a_lock_out(db, clock):
    for _ in range(limits.PASSWORD_GUESSES.allowed):
        quotas.spend(limits.PASSWORD_GUESSES, "Ann")
    with pytest.raises(Refused, match="too_many_passwords"):
        quotas.spend(limits.PASSWORD_GUESSES, "Ann")
    clock.shift(-120)
    quotas.spend(limits.PASSWORD_GUESSES, "Ann")
