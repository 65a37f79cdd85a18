"""The coach's remarks in a room, held against a count of every code."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games.rules import Refused, score
from games.services import scoring
from tests.support.groups import make_class, meet
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
CODES = list(permutations(range(6), 4))


def fitting(rows):
    return [code for code in CODES if all(score(code, row.pegs) == (row.exact, row.misplaced) for row in rows)]


def tosses_lost(board):
    before = [(fitting(board.rows[:number]), row) for number, row in enumerate(board.rows)]
    return sum(len(codes) == 2 and row.pegs in codes and row.exact < 4 for codes, row in before)


def fits_every_hint(board):
    return all(
        score(row.pegs, earlier.pegs) == (earlier.exact, earlier.misplaced)
        for number, row in enumerate(board.rows)
        for earlier in board.rows[:number]
    )


def play_a_round(table, chance):
    table.start()
    if chance.random() < 0.25:
        table.players.append(late := guest(f"Late {len(table.players)}"))
        table.join(late), table.connect(late)
    while playing := [board for board in table.game.boards.values() if board.is_playing]:
        board, luck = chance.choice(playing), chance.random()
        table.clock.shift(chance.choice([0, 0.4, 2]))
        if luck < 0.015 and board.player.id != table.players[0].id:
            table.send(board.player, "leave")
        else:
            table.guess(board.player, list(chance.choice(CODES if luck < 0.12 else fitting(board.rows))))
    scoring.score_all()


def is_true(mention, games):
    own = [board for game in games if (board := game.board_at(mention["seat"])) and board.rows]
    won, values = [board for board in own if board.is_won], mention["values"]
    odds = [len(fitting(board.rows[:-1])) for board in won]
    runner_up = next((board for board in games[-1].boards.values() if board.place == 2), None)
    return {
        "photo_finish": lambda: (
            (won[0].place, won[0].row_count) == (1, runner_up.row_count)
            and runner_up.is_won
            and runner_up.time_ms - won[0].time_ms < 1000 * values[0]
        ),
        "long_shot": lambda: values == [odds[0], won[0].row_count],
        "lost_toss": lambda: tosses_lost(own[0]) == 1,
        "pure_logic": lambda: odds == [1] and fits_every_hint(own[0]),
        "sharp": lambda: all(map(fits_every_hint, own)),
        "comeback": lambda: values[0] in [board.row_count for board in won[:-1]] and values[1] == own[-1].row_count,
        "unlucky": lambda: values == [sum(map(tosses_lost, own))],
        "bold": lambda: values[0] in odds,
        "quick": lambda: values[0] in [board.time_ms for board in won],
    }[mention["kind"]]()


def test_every_highlight_and_award_is_true(client, clock):
    told = Counter()
    for seed in range(12):
        chance, table = Random(seed), Table.race(clock, *"ABC")
        for player in table.players:
            table.connect(player)
        play_a_round(table, chance)  # which is no part of the match
        table.send(table.players[0], "configure", rounds=3)
        games = []
        for _ in range(3):
            play_a_round(table, chance)
            games.append(table.game)
            mentions, is_over = client.get(f"/r/{table.code}/mentions/").json()["mentions"], len(games) == 3
            assert len({mention["seat"] for mention in mentions}) == len(mentions) <= (3 if is_over else 1)
            for mention in mentions:
                assert is_true(mention, games if is_over else games[-1:]), (seed, mention)
                assert table.room.seats[mention["seat"]].is_seated
                told[mention["kind"]] += 1
    assert len(told) >= 8, told


def test_mentions_wait_for_the_game_and_for_the_coach_and_respect_a_lock(client, table):
    ann, bob = table.start().players
    path = f"/r/{table.code}/mentions/"
    assert client_of(ann).get(path).json()["mentions"] == []
    table.win(ann).resign(bob).send(ann, "lock", locked=True)
    assert client_of(bob).get(path).json() == {"game": table.game.id, "has_figures": False, "mentions": []}
    assert client.get(path).status_code == 404


def test_only_those_who_know_the_code_hear_of_a_rivals_codes_left(client, clock):
    table = Table.race(clock, "Ann", "Bob", "Cy").start()
    ann, bob, cy = table.players
    wrong = table.secret[::-1]
    table.guess(bob, wrong), table.guess(bob, wrong), table.win(ann).resign(cy)
    path = f"/r/{table.code}/watched/?seat={table.seat(bob).id}"
    assert [one.get(path).status_code for one in (client, client_of(bob), client_of(cy))] == [404] * 3
    expected = {"game": table.game.id, "rows": 2, "codes_left": len(fitting(table.board(bob).rows)), "went_against": 1}
    assert client_of(ann).get(path).json() == expected


def test_a_win_stands_against_a_board_that_ran_out_of_time(clock):
    table = Table.race(clock, ann := member("Ann"), bob := member("Bob"))
    table.connect(bob)
    table.start().guess(bob, table.miss)
    table.win(ann, 6).send(ann, "last_call", game=table.game.id)
    clock.shift(30)
    table.sweep(), scoring.score_all()
    page = client_of(bob).get("/players/Ann/").context
    assert (page["races_won"], page["head_to_head"]) == (1, (0, 1, 0))


def test_in_a_class_only_the_teacher_makes_a_last_call(clock):
    group, pupils = make_class(teacher := member("Teacher"), "Aina", "Biel")
    aina, biel = (pupil.member.player for pupil in pupils)
    table = meet(clock, group, teacher, aina, biel)
    table.connect(biel)
    table.start().win(aina)
    with pytest.raises(Refused, match="not_host"):
        table.send(aina, "last_call", game=table.game.id)
    table.send(teacher, "last_call", game=table.game.id)
    assert table.game.last_call == "on"


def test_a_challenge_says_what_hints_mean_before_it_is_accepted(client, clock):
    table = Table.solo(clock, ann := member("Ann")).win(ann, 3)
    link = client_of(ann).post(f"/games/{table.game.slug}/challenge/").url
    assert "Right colour, wrong slot" in client.get(link).text
