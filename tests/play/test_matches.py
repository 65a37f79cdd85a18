import pytest

from games.rules import Refused


def points(table):
    return [seat["points"] for seat in table.state()["seats"] if seat["seated"]]


def play_turn(table, *rows):
    """Those with a board crack it in these rows, in order of their seats. Returns the setter's name."""
    table.start()
    setter = table.room.seats[table.game.setter]
    if table.game.is_being_set:
        table.set_code(setter.player, [0, 1, 2, 3])
    for board, used in zip(list(table.game.boards.values()), rows, strict=True):
        table.win(board.player, used) if used else table.resign(board.player)
    return setter.name


@pytest.fixture
def table(table):
    for player in table.players:
        table.connect(player)
    return table


def configure(table, **settings):
    table.send(table.players[0], "configure", **settings)


def arrive(table, name):
    table.clock.shift(1)
    table.join(player := table.guest(name))
    table.connect(player)
    return player


def test_turns_go_round_in_order_and_score_rows_saved(table):
    configure(table, secret_by="turns")
    assert [play_turn(table, rows) for rows in (4, 10, 0, 1)] == ["Ann", "Bob", "Ann", "Bob"]
    assert points(table) == [1 + 10, 7 + 0]
    assert table.state()["match"] is None


def test_a_round_of_turns_is_one_game_set_by_each(table):
    configure(table, secret_by="turns", rounds=2)
    seen = []
    for rows in (4, 5, 4, 4):
        play_turn(table, rows)
        seen.append((table.state()["match"]["round"], table.state()["match"]["over"]))
    assert seen == [(1, False), (1, False), (2, False), (2, True)]
    assert table.state()["match"] == {
        "round": 2,
        "rounds": 2,
        "over": True,
        "winners": [table.seat(table.players[1]).id],
    }


def test_a_match_starts_from_zero_and_so_does_its_rematch(table):
    ann, bob = table.start().players
    table.win(ann).resign(bob)
    for _ in range(2):
        table.start(rounds=1)
        assert (points(table), table.state()["match"]["over"]) == ([0, 0], False)
        table.win(bob).win(ann, 2)
        assert (points(table), table.state()["match"]["winners"]) == ([9, 10], [table.seat(bob).id])


def winners(table):
    return [table.room.seats[seat].name for seat in table.state()["match"]["winners"]]


def test_nobody_wins_a_match_with_more_rows_and_equal_rows_earn_equal_points(tables, clock):
    table = tables.race(clock, *(f"P{number}" for number in range(12)))
    for rows in ([2, 3, *[4] * 10], [5, 3, *[4] * 10]):
        table.start(rounds=2)
        for player, used in zip(table.players, rows, strict=True):
            table.win(player, used)
    assert (points(table), winners(table)) == ([15, 16, *[14] * 10], ["P1"])


@pytest.mark.parametrize(("bobs_seconds", "expected"), [(1, ["Bob"]), (2, ["Ann", "Bob"]), (3, ["Ann"])])
def test_time_breaks_a_tie(table, bobs_seconds, expected):
    ann, bob = table.players
    table.start(rounds=2).win(ann, 2, seconds=1).win(bob, 4, seconds=bobs_seconds)
    table.start().win(bob, 2, seconds=1).win(ann, 4, seconds=2)
    assert (points(table), winners(table)) == ([16, 16], expected)


def test_a_final_result_stays_when_the_champion_leaves(table):
    ann, bob = table.start(rounds=1).players
    table.win(bob).win(ann, 2).send(bob, "leave")
    assert [(seat["name"], seat["match_place"]) for seat in table.state()["seats"]] == [("Ann", 2), ("Bob", 1)]
    assert winners(table) == ["Bob"]


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_score_starts_afresh_after_a_match_that_was_finished_or_given_up(table, rounds):
    ann, bob = table.start(rounds=rounds).players
    table.win(ann).win(bob, 2)
    table.start(rounds=None).win(ann, 4).win(bob, 3)
    assert points(table) == [7, 8]


def test_leaving_turns_resets_the_score_as_the_host_is_told_even_before_the_first_turn(table):
    ann, bob = table.start().players
    table.win(ann).win(bob, 2)
    configure(table, secret_by="turns")
    assert points(table) == [10, 9]
    configure(table, secret_by="server")
    assert points(table) == [0, 0]


@pytest.mark.parametrize(
    ("rounds", "turns", "kept"), [(None, 1, [0, 0]), (None, 2, [7, 7]), (2, 1, [0, 0]), (2, 2, [0, 0])]
)
def test_another_level_in_a_match_or_between_two_turns_of_a_round_gives_the_score_up(table, rounds, turns, kept):
    configure(table, secret_by="turns", rounds=rounds)
    for _ in range(turns):
        play_turn(table, 4)
    configure(table, level="extreme")
    assert points(table) == kept


@pytest.mark.parametrize(("way", "turns_before"), [("turns", 0), ("turns", 1), ("turns", 2), ("host", 0), ("host", 1)])
def test_a_game_that_ends_before_its_code_is_set_costs_nobody_a_turn(table, way, turns_before):
    configure(table, secret_by=way, rounds=2)
    for _ in range(turns_before):
        play_turn(table, 4)
    due = table.start().game.setter, table.state()["match"]
    table.send(table.players[0], "end", game=table.game.id)
    assert table.state()["game"]["called_off"]
    assert (table.start().game.setter, table.state()["match"]) == due


def test_a_latecomer_sets_at_the_end_of_the_round_and_a_leaver_is_skipped(table):
    configure(table, secret_by="turns", rounds=2)
    setters = [play_turn(table, 3)]
    arrive(table, "Cy")
    setters += [play_turn(table, 3, 3) for _ in range(3)]
    table.send(table.players[1], "leave")
    setters.append(play_turn(table, 3))
    assert setters == ["Ann", "Bob", "Cy", "Ann", "Cy"]
    assert table.state()["match"]["over"]


def test_a_match_ends_when_the_last_one_due_to_set_leaves(table):
    configure(table, secret_by="turns", rounds=1)
    cy = arrive(table, "Cy")
    play_turn(table, 3, 2), play_turn(table, 4, 2)
    table.send(cy, "leave")
    assert table.state()["match"]["winners"] == [table.seat(table.players[1]).id]


@pytest.mark.parametrize(
    ("kind", "fields", "goes_on"),
    [
        ("configure", {"level": "hard"}, False),
        ("configure", {"time_limit": 60}, True),
        ("configure", {"rounds": 5}, False),
        ("configure", {"mode": "first_to_crack"}, False),
        ("reset_score", {}, False),
    ],
)
def test_which_changes_a_match_survives(table, kind, fields, goes_on):
    ann, bob = table.start(rounds=3).players
    table.win(ann).win(bob).send(ann, kind, **fields)
    assert table.start().state()["match"]["round"] == (2 if goes_on else 1)


def test_logging_in_to_an_account_that_sat_here_keeps_ones_turn_and_score(tables, clock):
    member = tables.member("Bea")
    table = tables.race(clock, "Ann", member, "Bob")
    table.send(member, "leave")
    configure(table, secret_by="turns", rounds=1)
    for player in table.players:
        table.connect(player)
    play_turn(table, 2), play_turn(table, 5)
    table.log_in(table.players[2], member)
    assert table.state()["match"]["winners"] == [table.seat(member).id]


def test_a_refused_start_uses_up_nobodys_turn(table):
    ann, bob = table.players
    table.send(bob, "watch", watching=True)
    with pytest.raises(Refused, match="no_players"):
        table.start(secret_by="turns", rounds=1)
    table.send(bob, "watch", watching=False)
    assert table.start().game.setter == table.seat(ann).id


def test_a_match_says_what_decided_it_where_the_points_do_not(table):
    ann, bob = table.start(rounds=1).players
    table.win(ann, 3).win(bob, 4)
    assert "decided_by" not in table.state()["match"]
    table.start().win(ann, 3).win(bob, 3)
    assert table.state()["match"]["decided_by"] == "time"
    table.start(rounds=2).win(bob).resign(ann)
    table.send(bob, "leave")
    table.start().resign(ann)
    assert table.state()["match"]["decided_by"] == "leaving"
