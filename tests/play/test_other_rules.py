"""More levels, and head starts."""

import pytest

from games.rules import Refused

LARGEST = {"pegs": 7, "colours": 10, "rows": 30, "max_repeats": 7}
SMALLEST = {"pegs": 3, "colours": 2, "rows": 4, "max_repeats": 2}


@pytest.mark.parametrize(
    ("settings", "level", "rules", "codes"),
    [
        ({"level": "starter"}, "starter", [3, 4, 8, 1], 24),
        ({"level": "classic"}, "classic", [4, 6, 10, 4], 1296),
        ({"rules": SMALLEST}, "custom", [3, 2, 4, 2], 6),
        ({"rules": LARGEST | {"max_repeats": 99}}, "custom", [7, 10, 30, 7], 10_000_000),
    ],
)
def test_a_game_keeps_the_rules_that_it_was_dealt_with(table, settings, level, rules, codes):
    ann, bob = table.start(**settings).players
    room = table.state()["room"]
    assert (room["level"], list(room["rules"].values()), room["codes"]) == (level, rules, codes)
    table.win(ann).resign(bob).send(ann, "configure", level="easy")
    state = table.state()
    assert (list(state["game"]["rules"].values()), state["room"]["rules"]["pegs"]) == (rules, 4)


@pytest.mark.parametrize(
    "wrong",
    [
        {"pegs": 2},
        {"pegs": 8},
        {"colours": 1},
        {"colours": 11},
        {"rows": 3},
        {"rows": 31},
        {"max_repeats": 0},
        {"max_repeats": -9},
        {"colours": 3, "max_repeats": 2},
    ],
)
def test_bad_rules_change_nothing(table, wrong):
    with pytest.raises(Refused, match="bad_rules"):
        table.send(table.players[0], "configure", rules=LARGEST | wrong, hide_hints=True)
    assert (table.room.settings.level, table.room.settings.hide_hints) == ("easy", False)


def give(table, player, pegs):
    table.send(table.players[0], "head_start", seat=table.seat(player).id, pegs=pegs)


def test_a_head_start_is_free_rows_whose_pegs_only_its_owner_sees(table):
    ann, bob = table.players
    give(table, bob, 2)
    table.start()
    own, seen = (table.state(viewer)["game"]["boards"][1] for viewer in (bob, ann))
    shown = {slot: peg for row in own["given"] for slot, peg in enumerate(row["pegs"]) if peg is not None}
    assert len(shown) == len(own["given"]) == 2
    assert all(table.secret[slot] == peg for slot, peg in shown.items())
    assert seen["given"] == [{"exact": 1, "misplaced": 0}] * 2
    assert [seat["head_start"] for seat in table.state()["seats"]] == [0, 2]
    assert table.win(bob).board(bob).row_count == 1


def test_a_head_start_leaves_two_pegs_hidden_even_when_the_level_shrinks(table):
    ann, bob = table.players
    for pegs in (3, -1):
        with pytest.raises(Refused, match="bad_head_start"):
            give(table, bob, pegs)
    give(table, bob, 2)
    table.send(ann, "configure", level="starter")
    assert len(table.start().board(bob).given) == 1


def test_a_head_start_comes_from_the_code_that_is_set_and_not_before(table):
    ann, bob = table.players
    table.connect(ann), give(table, bob, 1)
    assert table.start(secret_by="host").state(bob)["game"]["boards"][0]["given"] == []
    [row] = table.set_code(ann, [5, 4, 3, 2]).state(bob)["game"]["boards"][0]["given"]
    assert [slot + peg for slot, peg in enumerate(row["pegs"]) if peg is not None] == [5]


@pytest.mark.parametrize("strength", ["casual", "expert"])
@pytest.mark.parametrize(("rules", "head_start"), [(SMALLEST, 0), (SMALLEST, 1), (LARGEST, 0), (LARGEST, 5)])
def test_bots_play_any_rules_and_use_a_head_start(tables, clock, strength, rules, head_start):
    table = tables.race(clock, "Ann")
    [ann] = table.players
    table.send(ann, "add_bot", strength=strength), table.send(ann, "configure", rules=rules)
    bot = table.room.seated()[1].player
    give(table, bot, head_start)
    table.start().resign(ann)
    while not table.game.is_over:
        table.wait(1)
    board = table.board(bot)
    assert board.is_won or board.row_count == rules["rows"] == 4
    assert board.rows[0].exact >= head_start - 2 or strength == "expert"  # a casual bot may swap two pegs
