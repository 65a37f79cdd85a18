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
