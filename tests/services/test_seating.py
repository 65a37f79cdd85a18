from uuid import uuid4

import pytest

from games import limits
from games.rules import Refused
from games.services import due, presence, seating
from tests.support.tables import PROCESS, Table, guest, member


def names(table):
    return [(seat["name"], seat["kind"]) for seat in table.state()["seats"]]


def test_two_people_never_show_the_same_name(db, clock):
    table = Table.race(clock, "Sam", member("sam"), "Kim")
    table.send(table.players[2], "rename", name=" SAM ")
    assert names(table) == [("Sam", "guest"), ("sam 2", "account"), ("SAM 3", "guest")]
    with pytest.raises(Refused, match="not_a_guest"):
        table.send(table.players[1], "rename", name="Other")
    with pytest.raises(Refused, match="name_hidden_characters"):
        table.send(table.players[0], "rename", name="a\x00")


def test_a_room_seats_fifty_players_and_a_host_who_watches(db, clock):
    table = Table.race(clock, *(f"P{number}" for number in range(50)))
    host, extra = table.players[0], guest("Extra")
    with pytest.raises(Refused, match="room_full"):
        seating.join_room(table.code, extra)
    table.send(host, "watch", watching=True)
    seating.join_room(table.code, extra)
    with pytest.raises(Refused, match="room_full"):
        table.send(host, "watch", watching=False)


def test_leaving_resigns_and_coming_back_keeps_the_seat(table):
    ann, bob = table.start().players
    seat = table.seat(bob).pk
    table.win(ann).send(bob, "leave")
    assert table.results() == [("won", 1, 2), ("resigned", 2, 0)]
    seating.join_room(table.code, bob)
    assert table.state(bob)["you"] == seat


def test_a_solo_room_admits_nobody_else(db, clock):
    table = Table.solo(clock, guest("Ann"))
    with pytest.raises(Refused, match="private_room"):
        seating.join_room(table.code, guest("Bob"))
    with pytest.raises(Refused, match="private_room"):
        table.connect(None)
    with pytest.raises(Refused, match="not_a_race"):
        table.send(table.players[0], "leave")


def test_a_player_is_online_while_any_tab_is_open(table):
    ann, _ = table.players
    first, second = table.connect(ann), table.connect(ann)
    table.disconnect(first)
    assert table.seat(ann).is_online
    table.disconnect(second)
    assert not table.seat(ann).is_online


def test_connections_expire_unless_their_process_renews_them(table):
    connection = table.connect(table.players[0])
    table.clock.shift(10)
    presence.renew(PROCESS)
    table.clock.shift(10)
    assert due.expired_connections(uuid4()) == {}
    table.clock.shift(2)
    assert due.expired_connections(uuid4()) == {table.code: [connection]}
    assert due.expired_connections(PROCESS) == {}


def test_sockets_are_limited_and_spectators_cannot_crowd_out_players(table, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATOR_SOCKETS_PER_ROOM", 2)
    table.connect(None), table.connect(guest("Watcher"))
    with pytest.raises(Refused, match="too_many_spectators"):
        table.connect(None)
    for _ in range(limits.SOCKETS_PER_PLAYER):
        table.connect(table.players[0])
    with pytest.raises(Refused, match="too_many_sockets"):
        table.connect(table.players[0])


def test_rooms_and_games_have_quotas_that_pass(db, clock, settings):
    ann = guest("Ann")
    for _ in range(limits.ROOMS_PER_PLAYER.allowed):
        seating.create_room(ann, "easy")
    with pytest.raises(Refused, match="too_many_rooms"):
        seating.create_room(ann, "easy")
    for _ in range(limits.GAMES_PER_PLAYER.allowed):
        Table.solo(clock, ann).resign(ann)
    with pytest.raises(Refused, match="too_many_games"):
        Table.solo(clock, ann)

    clock.shift(60)
    assert not Table.solo(clock, ann).game.is_over
    settings.RATE_LIMITS = False
    assert seating.create_room(ann, "easy").is_race
