import pytest

from games.rules import Refused


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start", {}),
        ("end", {"game": 1}),
        ("configure", {"level": "hard"}),
        ("reset_score", {}),
        ("lock", {"locked": True}),
        ("set_title", {"title": "Mine"}),
        ("mute", {"muted": True}),
        ("remove", {"seat": 1}),
        ("hand_over", {"seat": 1}),
    ],
)
def test_only_the_host_may(table, kind, fields):
    with pytest.raises(Refused, match="not_host"):
        table.send(table.players[1], kind, **fields)
    with pytest.raises(Refused, match="not_seated"):
        table.send(table.guest("Stranger"), kind, **fields)


def test_settings_shape_the_next_game_and_wait_for_this_one(table):
    ann, _ = table.start(level="hard", time_limit=120).players
    assert (len(table.secret), table.state()["game"]["ends_in_ms"]) == (6, 120_000)
    for kind in ("configure", "reset_score"):
        with pytest.raises(Refused, match="game_running"):
            table.send(ann, kind)

    table.win(ann).send(ann, "end", game=table.game.id)
    table.send(ann, "configure", time_limit=None)
    table.send(ann, "reset_score")
    state = table.state()
    assert (state["room"]["level"], state["room"]["time_limit"], state["seats"][0]["points"]) == ("hard", None, 0)


def test_starting_twice_starts_one_game_and_clears_ready(table):
    ann, bob = table.players
    table.send(bob, "ready", ready=True)
    assert table.seat(bob).ready
    assert table.start().send(ann, "start") == []
    assert (table.game.number, table.seat(bob).ready) == (1, False)


def test_the_longest_seated_player_present_stands_in_until_the_host_is_back(tables, clock):
    table = tables.race(clock, "Host", "Absent", "Early", "Late")
    host, _, early, late = table.players
    hosts_tab, _, earlys_tab = table.connect(host), table.connect(late), table.connect(early)
    table.disconnect(hosts_tab)

    table.wait(59)
    assert table.state()["room"]["host"] == table.seat(host).id
    table.wait(1)
    assert table.state()["room"]["host"] == table.seat(early).id
    table.start(early)
    for kind, target in (("remove", host), ("hand_over", late)):
        with pytest.raises(Refused, match="not_owner"):
            table.send(early, kind, seat=table.seat(target).id)

    table.disconnect(earlys_tab)
    assert table.state()["room"]["host"] == table.seat(late).id
    table.connect(host)
    assert table.state()["room"]["host"] == table.seat(host).id


def test_someone_long_gone_holds_up_no_race_and_is_dealt_in_on_return(table):
    ann, bob = table.players
    table.connect(ann)
    table.wait(60)
    assert table.start().win(ann).game.is_over
    table.start().connect(bob)
    assert table.board(bob).is_playing


def test_hosting_is_handed_over_and_passes_on_when_the_host_leaves(table):
    ann, bob = table.players
    table.send(ann, "hand_over", seat=table.seat(bob).id)
    assert table.room.owner == table.seat(bob)
    table.send(bob, "lock", locked=True)
    table.send(bob, "leave")
    assert table.room.owner == table.seat(ann)
    table.send(ann, "leave")
    table.join(bob)
    assert table.room.owner == table.seat(bob)


def test_a_host_need_not_play(table):
    ann, bob = table.players
    table.send(ann, "watch", watching=True)
    assert table.start().win(bob).results() == [("won", 1, 10)]
    table.send(bob, "watch", watching=True)
    with pytest.raises(Refused, match="no_players"):
        table.start()


def test_a_removed_player_is_out_for_good(table):
    ann, bob = table.start().players
    table.send(ann, "remove", seat=table.seat(bob).id)
    assert (table.board(bob).status, table.state(bob)["you"]) == ("unfinished", None)
    with pytest.raises(Refused, match="removed"):
        table.join(bob)
    with pytest.raises(Refused, match="removed"):
        table.connect(bob)
    with pytest.raises(Refused, match="no_such_seat"):
        table.send(ann, "remove", seat=table.seat(ann).id)


def test_someone_who_has_left_can_be_removed_but_not_made_host(table):
    ann, bob = table.players
    table.send(bob, "leave")
    with pytest.raises(Refused, match="no_such_seat"):
        table.send(ann, "hand_over", seat=table.seat(bob).id)
    table.send(ann, "remove", seat=table.seat(bob).id)
    with pytest.raises(Refused, match="removed"):
        table.join(bob)


def test_a_locked_room_keeps_its_own_and_admits_nobody_new(table):
    ann, bob = table.players
    table.send(ann, "lock", locked=True)
    assert table.join(bob) == []
    with pytest.raises(Refused, match="room_locked"):
        table.join(table.guest("New"))


def test_the_stand_in_of_a_host_who_only_watches_can_only_start_and_end(tables, clock):
    table = tables.race(clock, "Teacher", "Pupil", "Classmate")
    teacher, pupil, classmate = table.players
    table.send(teacher, "watch", watching=True)
    table.connect(pupil), table.connect(classmate)
    table.wait(60)
    assert table.state()["room"].items() >= {"host": table.seat(pupil).id, "caretaker": True}.items()
    for kind in ("remove", "reset_score", "configure", "lock", "add_bot"):
        with pytest.raises(Refused, match="not_owner"):
            table.send(pupil, kind, seat=table.seat(classmate).id, locked=True, strength="casual")
    table.start(pupil).send(pupil, "end", game=table.game.id)
    assert table.game.is_over


@pytest.mark.parametrize("when", ["mid-race", "afterwards"])
def test_a_removed_winner_has_no_name_or_place_until_the_owner_lets_them_back(tables, clock, when):
    table = tables.race(clock, "Ann", "Rude", "Cat").start()
    ann, rude, cat = table.players
    table.win(rude).win(cat, 2)
    if when == "afterwards":
        table.win(ann, 3)
    table.send(ann, "remove", seat=table.seat(rude).id)
    assert "Rude" not in str([table.state(cat), table.state()])
    if when == "mid-race":
        table.win(ann, 3)

    def shown():
        return [(board["place"], board["points"]) for board in table.state()["game"]["boards"]]

    assert shown() == [(2, 8), (3, 10), (1, 9)]
    assert table.state(ann)["removed"] == [{"id": table.seat(rude).id, "name": "Rude"}]
    table.send(ann, "readmit", seat=table.seat(rude).id)
    assert table.join(rude)
    assert shown() == [(3, 8), (1, 10), (2, 9)]


def test_the_host_can_mute_reactions_even_during_a_game(table):
    ann, bob = table.start().players
    table.send(ann, "mute", muted=True)
    with pytest.raises(Refused, match="muted"):
        table.send(bob, "react", reaction="hello")
    table.send(ann, "mute", muted=False)
    assert table.send(bob, "react", reaction="hello")


def test_a_title_is_tidied_refused_or_taken_away(table):
    ann = table.players[0]
    table.send(ann, "set_title", title="  Friday   race ")
    assert table.room.settings.title == "Friday race"
    for bad in ("x" * 31, "a\u202eb"):
        with pytest.raises(Refused, match="bad_title"):
            table.send(ann, "set_title", title=bad)
    table.send(ann, "set_title", title=" ")
    assert table.room.settings.title == ""
