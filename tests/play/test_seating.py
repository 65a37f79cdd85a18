import pytest

from games import limits
from games.rules import Refused


def names(table):
    return [(seat["name"], seat["kind"]) for seat in table.state()["seats"]]


def test_two_people_never_show_the_same_name(tables, clock):
    table = tables.race(clock, "Sam", tables.member("sam"), "Kim")
    table.send(table.players[2], "rename", name=" SAM ")
    assert names(table) == [("Sam", "guest"), ("sam 2", "account"), ("SAM 3", "guest")]
    with pytest.raises(Refused, match="not_a_guest"):
        table.send(table.players[1], "rename", name="Other")
    with pytest.raises(Refused, match="name_hidden_characters"):
        table.send(table.players[0], "rename", name="a\x00")


def test_a_room_seats_fifty_players_and_a_host_who_watches(tables, clock):
    table = tables.race(clock, *(f"P{number}" for number in range(50)))
    host, extra = table.players[0], tables.guest("Extra")
    with pytest.raises(Refused, match="room_full"):
        table.join(extra)
    table.send(host, "watch", watching=True)
    table.join(extra)
    with pytest.raises(Refused, match="room_full"):
        table.send(host, "watch", watching=False)


def test_leaving_resigns_and_coming_back_keeps_the_seat(table):
    ann, bob = table.start().players
    seat = table.seat(bob).id
    table.win(ann).send(bob, "leave")
    assert table.results() == [("won", 1, 10), ("resigned", 2, 0)]
    table.join(bob)
    assert table.state(bob)["you"] == seat


def test_a_solo_room_admits_nobody_else(tables, clock):
    table = tables.solo(clock, tables.guest("Ann"))
    with pytest.raises(Refused, match="private_room"):
        table.join(tables.guest("Bob"))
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


def test_sockets_are_limited_and_spectators_cannot_crowd_out_players(table, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATOR_SOCKETS_PER_ROOM", 2)
    table.connect(None), table.connect(table.guest("Watcher"))
    with pytest.raises(Refused, match="too_many_spectators"):
        table.connect(None)
    for _ in range(limits.SOCKETS_PER_PLAYER):
        table.connect(table.players[0])
    with pytest.raises(Refused, match="too_many_sockets"):
        table.connect(table.players[0])
