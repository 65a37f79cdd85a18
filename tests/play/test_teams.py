"""Teams: the "Teams" section of docs/rules.md, line by line."""

import json
from collections import Counter
from uuid import uuid4

import pytest

from games.play import commands
from games.play.output import drafts
from games.protocol import incoming
from games.rules import Refused
from tests.support.engine import PROCESS


@pytest.fixture
def four(tables, clock):
    """Ann and Cy against Bob and Dee, all of them here."""
    table = tables.race(clock, "Ann", "Bob", "Cy", "Dee")
    table.tabs = [open_tab(table, player, player.name) for player in table.players]
    table.send(table.players[0], "configure", teams=2)
    return table


def open_tab(table, player, device):
    tab = uuid4()
    table.ask(commands.Attach(tab, PROCESS, table.session_of(player), device=device))
    return tab


def teams(table):
    return [seat["team"] for seat in table.state()["seats"] if seat["seated"]]


def turn(table, team=0):
    seat = table.state()["game"]["teams"][team]["turn"]
    return seat and table.room.seats[seat].name


def refused(reason):
    return pytest.raises(Refused, match=f"^{reason}$")


@pytest.mark.parametrize(("people", "count"), [(2, 1), (5, 2), (12, 2), (30, 7)])
def test_people_are_shared_out_evenly_and_a_shuffle_keeps_it_so(tables, clock, people, count):
    table = tables.race(clock, *(f"P{number}" for number in range(people)))
    table.send(table.players[0], "configure", teams=count)
    first = teams(table)
    table.send(table.players[0], "shuffle_teams")
    for sizes in (Counter(first), Counter(teams(table))):
        assert set(sizes) == set(range(count))
        assert max(sizes.values()) - min(sizes.values()) <= 1
    assert (teams(table) != first) == (count > 1)


def test_the_host_moves_someone_between_games_only(four):
    ann, bob, *_ = four.players
    four.send(ann, "set_team", seat=four.seat(bob).id, team=0)
    assert teams(four) == [0, 0, 0, 1]
    with refused("not_host"):
        four.send(bob, "set_team", seat=four.seat(bob).id, team=1)
    with refused("bad_teams"):
        four.send(ann, "set_team", seat=four.seat(bob).id, team=2)
    four.start()
    for kind in ("set_team", "shuffle_teams"):
        with refused("game_running"):
            four.send(ann, kind, seat=four.seat(bob).id, team=1)


def test_a_seventh_person_waits_for_another_team(tables, clock):
    table = tables.race(clock, *"ABCDEF")
    table.send(host := table.players[0], "configure", teams=1)
    table.join(table.guest("G"))
    assert teams(table)[-1] is None
    with refused("bad_teams"):
        table.start()
    table.start(host, teams=2)
    assert sorted(len(team["seats"]) for team in table.state()["game"]["teams"]) == [3, 4]


def test_teams_have_no_setter_and_no_head_start(table):
    ann, bob = table.players
    table.send(ann, "head_start", seat=table.seat(bob).id, pegs=1)
    table.send(ann, "configure", secret_by="turns")
    table.send(ann, "configure", teams=1)
    assert (table.room.settings.secret_by, table.seat(bob).head_start) == ("server", 0)
    with refused("bad_teams"):
        table.send(ann, "head_start", seat=table.seat(bob).id, pegs=1)
    with refused("bad_teams"):
        table.send(ann, "configure", teams=1, secret_by="host")
    table.send(ann, "configure", secret_by="host")
    assert (table.room.settings.teams, teams(table)) == (None, [None, None])


def test_a_row_is_the_whole_teams_and_its_colours_reach_nobody_else(four):
    ann, bob, cy, dee = four.start().players
    changes = four.guess(ann, four.miss).changes
    for player, sees in ((ann, True), (cy, True), (bob, False), (dee, False)):
        sent = [json.loads(change.text_for(player.id)) for change in changes]
        assert [row["pegs"] for row in sent if "pegs" in row] == [four.miss] * sees
        assert not any("shown" in row for row in sent)
        assert {(row["by"], row["turn"], row["turn_ms"]) for row in sent} == {
            (four.seat(ann).id, four.seat(cy).id, 30_000)
        }
    assert [len(board["rows"]) for board in four.state()["game"]["boards"]] == [1, 0, 1, 0]


def test_the_turn_goes_round_and_carries_on_in_the_next_game(four):
    ann, bob, cy, dee = four.start().players
    with refused("not_your_turn"):
        four.guess(cy, four.miss)
    for player in (ann, cy, ann):
        assert turn(four) == player.name
        four.guess(player, four.miss)
    four.win(cy).guess(bob, four.secret)
    four.start()
    assert (turn(four, 0), turn(four, 1)) == (ann.name, dee.name)


def test_after_thirty_seconds_anyone_may_submit_and_that_turn_is_spent(four):
    _, _, cy, _ = four.start().players
    four.clock.shift(29)
    with refused("not_your_turn"):
        four.guess(cy, four.miss)
    four.clock.shift(1)
    four.guess(cy, four.miss)
    assert turn(four) == "Cy"


def test_the_turn_passes_over_someone_who_is_away_and_everyone_is_told(four):
    ann, *_ = four.start().players
    assert any(change.whole for change in four.ask(commands.Detach([four.tabs[0]])).changes)
    assert turn(four) == "Cy"
    four.connect(ann)
    assert turn(four) == "Ann"


def test_a_teammates_row_of_the_same_number_is_not_spent_twice(four):
    ann, _, cy, _ = four.start().players
    four.clock.shift(30)
    first = four.guess(ann, four.miss, row=1).changes[0]
    with refused("wrong_row"):
        four.guess(cy, [1, 1, 1, 1], row=1)
    again = four.guess(ann, four.miss, row=1)
    assert (again.changes, json.loads(again.answer.owner_text)["pegs"]) == ([], json.loads(first.owner_text)["pegs"])
    assert four.board(cy).row_count == 1


@pytest.mark.parametrize(
    ("mode", "results"),
    [
        ("fewest_rows", [("won", 2, 9), ("won", 1, 10)] * 2),
        ("first_to_crack", [("won", 1, 2), ("unfinished", 2, 0)] * 2),
    ],
)
def test_a_team_is_placed_as_one_and_each_member_scores(four, mode, results):
    ann, bob, cy, _ = four.start(mode=mode).players
    four.guess(ann, four.miss), four.win(cy)
    if mode == "fewest_rows":
        four.win(bob)
    assert four.results() == results
    assert [score["points"] for score in four.state()["team_scores"]] == [points for *_, points in results[:2]]


@pytest.mark.parametrize("how", ["resign", "leave"])
def test_someone_who_drops_out_scores_nothing_and_sees_no_more(four, how):
    ann, bob, cy, dee = four.start().players
    four.guess(ann, four.miss)
    four.send(cy, how, game=four.game.id)
    assert turn(four) == "Ann"
    four.win(ann)
    assert "shown" not in json.dumps(four.state(cy)["game"]["boards"])
    four.resign(bob)
    assert not four.game.is_over
    four.resign(dee)
    assert four.results() == [("won", 1, 9), ("resigned", 2, 0), ("resigned", 2, 0), ("resigned", 2, 0)]


def test_a_late_arrival_joins_the_smallest_team_with_its_rows(four):
    ann, bob, _, dee = four.start().players
    four.guess(ann, four.miss), four.guess(bob, [1, 1, 1, 1])
    four.send(dee, "leave")
    four.join(eve := four.guest("Eve"))
    assert (four.board(eve).team, [row.pegs for row in four.board(eve).rows]) == (1, [(1, 1, 1, 1)])


def test_leaving_and_coming_back_changes_nobodys_team(four):
    _, bob, cy, dee = four.start().players
    four.send(cy, "leave"), four.send(dee, "leave"), four.send(bob, "watch", watching=True)
    four.join(cy)
    assert (four.seat(cy).team, four.board(cy).status) == (0, "resigned")


def test_a_browser_stays_in_its_team_whoever_sits_at_it(four):
    _, bob, _, dee = four.start().players
    four.send(dee, "leave")
    four.ask(commands.Join((eve := four.guest("Eve")).id, device="Ann"))
    assert four.board(eve).team == 0
    with refused("other_team"):
        open_tab(four, bob, "Ann")
    four.send(four.players[0], "end", game=four.game.id)
    open_tab(four, bob, "Ann")


def test_logging_in_as_a_rival_shows_neither_board_to_the_other_browser(tables, clock):
    table = tables.race(clock, account := tables.member("Ann"), "Bob", "Cy", "Dee")
    _, bob, _, dee = table.players
    for player in table.players:
        open_tab(table, player, player.name)
    table.start(teams=2).guess(bob, table.miss)
    table.log_in(bob, account)
    assert (table.board(account).team, table.board(account).rows) == (0, ())
    with refused("other_team"):
        open_tab(table, account, "Bob")
    assert table.win(dee).board(dee).is_won


def test_drafts_go_to_teammates_and_to_a_team_that_has_cracked_it(four):
    ann, bob, cy, dee = four.start().players

    def audience():
        return set(drafts.pass_on(four.room, bob.id, incoming.Draft(four.game.id, 1, [0, 1, None, None])).knowers)

    assert audience() == {dee.id}
    four.win(ann)
    assert audience() == {ann.id, cy.id, dee.id}


def test_a_last_call_gives_a_team_one_clock_and_opens_its_turn_before_the_end(four):
    ann, bob, _, dee = four.start().players
    four.win(ann).guess(bob, four.miss)
    four.send(ann, "last_call", game=four.game.id)
    four.wait(20)
    four.guess(bob, four.miss)  # though the turn is Dee's
    four.wait(29)
    assert four.board(bob).row_due_at == four.board(dee).row_due_at is not None
    four.wait(2)
    assert [four.board(player).timed_out for player in (bob, dee)] == [True, True]
    assert four.game.is_over


def test_two_people_race_a_bot_as_one_team(table):
    ann, bob = table.players
    table.send(ann, "configure", teams=1), table.send(ann, "add_bot", strength="expert")
    table.start().win(ann)
    while not table.game.is_over:
        table.wait(30)
    assert teams(table) == [0, 0, 1]
    assert [table.board(player).place for player in (ann, bob)] == [1, 1]


def test_a_match_is_won_by_a_team_whoever_came_or_went(four):
    ann, bob, cy, dee = four.start(rounds=3).players
    four.win(ann).guess(bob, four.miss), four.win(dee)
    four.send(cy, "leave"), four.join(eve := four.guest("Eve")), four.connect(eve)
    for _ in range(2):
        four.start().clock.shift(30)
        four.win(ann).win(bob)
    state = four.state()
    assert state["team_scores"] == [
        {"team": 0, "points": 30, "match_place": 1},
        {"team": 1, "points": 29, "match_place": 2},
    ]
    assert set(state["match"]["winners"]) == {four.seat(ann).id, four.seat(eve).id}


def test_other_teams_start_the_score_afresh(four):
    ann, bob, *_ = four.start(rounds=3).players
    four.win(ann).win(bob).send(ann, "shuffle_teams")
    state = four.state()
    assert (state["match"], "team_scores" in state, {seat["points"] for seat in state["seats"]}) == (None, False, {0})
