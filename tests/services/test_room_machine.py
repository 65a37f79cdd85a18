"""Drives one room through random events, checking the game's promises after each."""

import json
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Row
from games.rules import Refused, score, write_pegs
from games.services import rows, seating
from tests.support.tables import Table, guest

people = st.integers(0, 3)
pegs = st.lists(st.none() | st.integers(0, 5), min_size=4, max_size=4)


class RoomMachine(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table = Table.race(clock, "Ann", "Bob", "ann")
        self.people = [*self.table.players, guest("Dee")]
        self.tabs = {}
        self.acknowledged = {}
        self.version = 0

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def as_host(self, kind, **fields):
        if seat := self.table.room.seats.filter(pk=self.table.room.acting_host_id).first():
            with suppress(Refused):
                self.table.send(seat.player, kind, **fields)

    @initialize(hide=st.booleans())
    def begin(self, hide):
        self.table.start(hide_hints=hide)

    @rule(who=people)
    def join(self, who):
        with suppress(Refused):
            seating.join_room(self.table.code, self.people[who])

    @rule(who=people)
    def come_or_go(self, who):
        if who in self.tabs:
            self.table.disconnect(self.tabs.pop(who))
        else:
            with suppress(Refused):
                self.tabs[who] = self.table.connect(self.people[who])

    @rule(who=people, kind=st.sampled_from(["leave", "resign", "watch"]), watching=st.booleans())
    def step_back(self, who, kind, watching):
        with suppress(Refused):
            self.table.send(self.people[who], kind, game=self.table.game.pk, watching=watching)

    @rule(limit=st.sampled_from([None, 30]), mode=st.sampled_from(["fewest_rows", "first_to_crack"]))
    def start(self, limit, mode):
        self.as_host("configure", time_limit=limit, mode=mode)
        self.as_host("start")
        self.table.clock.shift(3)

    @rule(who=people, kind=st.sampled_from(["remove", "hand_over", "end"]))
    def manage(self, who, kind):
        if seat := self.table.room.seats.filter(player=self.people[who]).first():
            self.as_host(kind, seat=seat.pk, game=self.table.game.pk)

    @rule(who=people, guesses=st.lists(pegs | st.none(), min_size=1, max_size=4))
    def play(self, who, guesses):
        player, game = self.people[who], self.table.game.pk
        for guess in guesses:
            guess = guess or self.table.secret
            number = 1 + sum(key[:2] == (game, player.pk) for key in self.acknowledged)
            with suppress(Refused):
                answer = rows.play_row(self.table.code, player.pk, game, number, guess).answer
                self.acknowledged[game, player.pk, number] = (guess, answer)
                own, public = json.loads(answer.owner_text), json.loads(answer.text)
                assert (own["exact"], own["misplaced"]) == score(self.table.secret, guess)
                assert "pegs" not in public

    @rule(pick=st.integers(0, 99))
    def resend(self, pick):
        if self.acknowledged:
            (game, player, number), (guess, answer) = list(self.acknowledged.items())[pick % len(self.acknowledged)]
            again = rows.play_row(self.table.code, player, game, number, guess)
            assert (again.answer.owner_text, again.changes) == (answer.owner_text, [])

    @rule(seconds=st.sampled_from([1, 61, 601, 90_000]), swept=st.booleans())
    def jump(self, seconds, swept):
        (self.table.wait if swept else self.table.clock.shift)(seconds)

    @invariant()
    def nothing_hidden_is_visible(self):
        for viewer in (None, *self.people):
            game = self.table.state(viewer)["game"]
            if game["phase"] == "playing":
                own = self.table.room.seats.filter(player=viewer).values_list("pk", flat=True).first()
                others = [row for board in game["boards"] if board["seat"] != own for row in board["rows"]]
                assert "secret" not in game
                assert not any("pegs" in row for row in others)
                assert not (self.table.room.hide_hints and any(row["exact"] is not None for row in others))

    @invariant()
    def no_row_is_lost_or_doubled(self):
        stored = Row.objects.values_list("board__game", "board__player", "number", "pegs")
        assert sorted(stored) == sorted((*key, write_pegs(guess)) for key, (guess, _) in self.acknowledged.items())

    @invariant()
    def the_game_can_still_end(self):
        room = self.table.room
        seated = room.seats.seated()
        assert seated.filter(pk=room.acting_host_id).exists() == seated.exists()
        if room.game.is_over:
            assert not room.game.boards.filter(place=None).exists()
        else:
            waiting_for = room.game.boards.filter(status="playing")
            assert room.game.due_at
            assert waiting_for
            assert all(board.seat.is_seated for board in waiting_for)

    @invariant()
    def versions_only_rise(self):
        assert self.table.room.version >= self.version
        self.version = self.table.room.version


@pytest.mark.django_db
def test_a_room_keeps_its_promises(clock):
    run_state_machine_as_test(lambda: RoomMachine(clock), settings=settings(max_examples=20, stateful_step_count=25))
