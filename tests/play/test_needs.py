"""What a player is told to need, held against every way in which the last round could go."""

from collections import Counter
from itertools import product
from random import Random

from tests.support.engine import EngineTable

ROWS = 8  # of Starter


def before_the_last_round(clock, chance, mode):
    """With ties, misses, a leaver and a late arrival."""
    table = EngineTable.race(clock, "Ann", "Bob", "Cy", level="starter")
    rounds = chance.choice([2, 3, 4, 12])
    for player in table.players:
        table.connect(player)
    table.send(table.players[0], "configure", rounds=rounds, mode=mode)
    for _ in range(rounds - 1):
        table.start()
        if len(table.players) == 3 and chance.random() < 0.3:
            table.players.append(late := EngineTable.guest("Dee"))
            table.join(late), table.connect(late)
        for player in chance.sample(table.players, len(table.players)):
            if (board := table.board(player)) and board.is_playing:
                table.win(player, chance.choice([2, 3, 3, 4, 7])) if chance.random() < 0.8 else table.resign(player)
        if chance.random() < 0.2 and table.seat(table.players[1]).is_seated:
            table.send(table.players[1], "leave")
    return table


def needs_at(table):
    for player in table.players:
        if need := table.state(player)["match"].get("need"):
            yield table.seat(player).id, need["kind"], need["amount"], need["seat"]


def test_in_fewest_rows_it_is_always_enough_and_one_row_less_is_not(clock):
    told = Counter()
    for seed in range(60):
        table = before_the_last_round(clock, Random(seed), "fewest_rows")
        points = {seat.id: seat.points for seat in table.room.seats.values()}
        for own, kind, amount, rival in needs_at(table):
            told[kind] += 1
            worked = {0: set(), 1: set()}
            for rows in product([*range(1, ROWS + 1), None], repeat=2):
                for other in [rival] if rival else points.keys() - {own}:
                    mine, theirs = (
                        points[seat] + (ROWS + 1 - used if used else 0)
                        for seat, used in zip((own, other), rows, strict=True)
                    )
                    for slack in worked:
                        if _is_done(kind, amount, slack, *rows):
                            worked[slack].add(mine > theirs)
            assert worked[0] == {True}, (seed, kind)
            assert kind == "safe" or amount >= ROWS - 1 or False in worked[1], (seed, kind)
    assert told.keys() == {"safe", "crack_in", "stay_within", "beat_by"}


def _is_done(kind, amount, slack, own_rows, their_rows):
    if kind == "safe":
        return True
    if kind == "crack_in":
        return own_rows is not None and own_rows <= amount + slack
    allowed = amount if kind == "stay_within" else -amount
    return own_rows is not None and own_rows <= (their_rows or ROWS + 1) + allowed + slack


def test_in_first_to_crack_cracking_it_first_does_what_was_promised(clock):
    told = Counter()
    for seed in range(60):
        table = before_the_last_round(clock, Random(seed), "first_to_crack")
        room = table.room
        for own, kind, _, rival in list(needs_at(table)):
            told[kind] += 1
            table.room = room
            table.start().win(next(player for player in table.players if table.seat(player).id == own))
            places = table.room.series.places
            assert table.room.series.winners == (own,) if kind == "first_to_win" else places[own] < places[rival]
    assert told.keys() == {"first_to_win", "first_to_pass"}


def test_it_is_told_only_before_the_last_round_and_never_on_a_projector(table):
    ann, bob = table.players
    table.connect(bob)
    needs = []
    for number in range(3):
        table.start(**({} if number else {"rounds": 3})).win(ann, 3).win(bob, 4)
        needs.append(table.state(bob)["match"].get("need"))
        assert "need" not in table.state()["match"]
    assert needs == [None, {"kind": "beat_by", "amount": 3, "seat": table.seat(ann).id}, None]
