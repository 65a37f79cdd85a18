import json


def test_a_player_sees_only_their_own_colours_until_the_end(table):
    ann, bob = table.start().players
    table.guess(bob, table.miss)
    table.win(ann)

    for viewer, shown in ((ann, [True, False]), (bob, [False, True]), (None, [False, False])):
        game = table.state(viewer)["game"]
        assert "secret" not in game
        assert ["pegs" in board["rows"][0] for board in game["boards"]] == shown

    game = table.resign(bob).state()["game"]
    assert game["secret"] == table.secret
    assert [board["rows"][0]["pegs"] for board in game["boards"]] == [table.secret, table.miss]


def test_hidden_hints_leave_only_row_counts(table):
    ann, bob = table.start(hide_hints=True).players
    [change] = table.guess(ann, [table.secret[0]] * 4).changes

    assert [json.loads(change.text_for(viewer.id))["exact"] for viewer in (ann, bob)] == [1, None]
    assert table.state(bob)["game"]["boards"][0]["rows"] == [{"exact": None, "misplaced": None}]
    assert table.resign(ann).resign(bob).state(bob)["game"]["boards"][0]["rows"][0]["exact"] == 1


def test_only_those_who_have_cracked_it_are_shown_their_rivals_colours(table):
    late = table.guest("Cy")
    table.join(late)
    ann, bob = table.start(hide_hints=True).players
    table.resign(late).guess(bob, [1, 1, 1, 1])
    table.win(ann)
    [change] = table.guess(bob, table.miss).changes

    sent = [json.loads(change.text_for(viewer and viewer.id)) for viewer in (ann, bob, late, None)]
    assert [row.get("shown") for row in sent] == [table.miss, None, None, None]
    assert [row.get("pegs") for row in sent] == [None, table.miss, None, None]
    assert [row["shown"] for row in table.state(ann)["game"]["boards"][1]["rows"]] == [[1, 1, 1, 1], table.miss]
    assert not any("shown" in json.dumps(table.state(viewer)) for viewer in (bob, late, None))


def test_a_seat_keeps_its_number_when_others_leave(table):
    ann, _ = table.players
    table.send(ann, "leave")
    table.join(table.guest("Cy"))
    assert [seat["number"] for seat in table.state()["seats"]] == [2, 3]
