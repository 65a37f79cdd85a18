"""Drives one room through random commands. It works out which are legal by itself, from what the players are shown."""

import json
import time
from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.db.models import F, Q
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games import limits
from games.models import Row
from games.play import commands
from games.rules import Refused, score
from games.store.loading import load_rooms
from tests.support.engine import EngineTable
from tests.support.tables import Table

people = st.integers(0, 3)
pegs = st.lists(st.none() | st.integers(0, 5), min_size=4, max_size=4)
CLOCKS = ("starts_in_ms", "elapsed_ms", "ends_in_ms", "quiet_ms", "setting_ms")


@contextmanager
def refused_if(**conditions):
    """With the first reason that holds. If none does, the command must succeed."""
    expected = next((reason for reason, holds in conditions.items() if holds), None)
    if expected:
        with pytest.raises(Refused, match=f"^{expected}$"):
            yield
    else:
        yield


def terms_of(way):
    """A number is that many teams."""
    return {"teams": way} if isinstance(way, int) else {"secret_by": way, "teams": None}


class RoomMachine(RuleBasedStateMachine):
    tables = EngineTable

    def __init__(self, clock):
        super().__init__()
        self.table = self.tables.race(clock, "Ann", "Bob", "ann")
        self.people = [*self.table.players, self.tables.guest("Dee")]
        self.tabs, self.acknowledged, self.removed = {}, {}, set()
        self.shown, self.teams = None, {}

    def seen_by(self, player=None):
        """After whatever is due, as any command would find it."""
        self.table.ask(commands.Read())
        return self.table.state(player)

    def host(self):
        seat = self.seen_by()["room"]["host"]
        return next((person for person in self.people if seat and self.table.state(person)["you"] == seat), None)

    @property
    def running(self):
        return self.seen_by()["game"]["phase"] != "over"

    @property
    def has_caretaker(self):
        state = self.seen_by()
        owner_watches = any(seat["watching"] and seat["id"] == state["room"]["owner"] for seat in state["seats"])
        return owner_watches and state["room"]["host"] != state["room"]["owner"]

    def is_setter(self, player):
        state = self.table.state(player)
        return (
            state["you"] is not None and state["you"] == state["game"]["setter"] and state["game"]["phase"] != "setting"
        )

    def knows(self, player):
        board = player and self.table.board(player)
        return bool(board and board.is_won) or self.is_setter(player)

    @initialize(
        hide=st.booleans(), way=st.sampled_from(["server", "host", "turns", 1, 2]), head_start=st.integers(0, 2)
    )
    def begin(self, hide, way, head_start):
        ann, bob, _ = self.table.players
        self.table.send(ann, "head_start", seat=self.table.seat(bob).id, pegs=head_start)
        self.table.start(hide_hints=hide, **terms_of(way))

    @rule(who=people)
    def join(self, who):
        player = self.people[who]
        state = self.seen_by(player)
        with refused_if(removed=player in self.removed, room_locked=state["room"]["locked"] and not state["you"]):
            self.table.join(player)
            assert self.table.state(player)["you"]

    @rule(who=people)
    def come_or_go(self, who):
        if who in self.tabs:
            self.table.disconnect(self.tabs.pop(who))
        else:
            with refused_if(removed=self.people[who] in self.removed):
                self.tabs[who] = self.table.connect(self.people[who])

    @rule(who=people, kind=st.sampled_from(["leave", "watch", "ready", "learn", "rename"]), flag=st.booleans())
    def about_oneself(self, who, kind, flag):
        with refused_if(not_seated=not self.seen_by(self.people[who])["you"]):
            assert self.table.send(
                self.people[who], kind, watching=flag, ready=flag, learning=flag, name="Bob" if flag else "Zoë"
            )

    @rule(who=people)
    def resign(self, who):
        player = self.people[who]
        seated, board = self.seen_by(player)["you"], self.table.board(player)
        with refused_if(not_seated=not (seated and board), board_finished=board and not board.is_playing):
            assert self.table.resign(player).board(player).status == "resigned"

    @rule(
        limit=st.sampled_from([None, 30]),
        mode=st.sampled_from(["fewest_rows", "first_to_crack"]),
        way=st.none() | st.tuples(st.sampled_from(["server", "host", "turns", 1, 2]), st.sampled_from([None, 1, 2])),
    )
    def start(self, limit, mode, way):
        if host := self.host():
            terms = terms_of(way[0]) | {"rounds": way[1]} if way else {}
            with refused_if(not_owner=self.has_caretaker, game_running=self.running):
                self.table.send(host, "configure", time_limit=limit, mode=mode, **terms)
            playing, setter, was_running = self.table.room.playing(), self.next_setter(host), self.running
            awaited = [
                seat
                for seat in playing
                if seat.id != setter
                and (seat.player.id == host.id or seat.is_online or time.time() - seat.away_since.timestamp() < 60)
            ]
            with refused_if(no_players=not was_running and not awaited):
                self.table.start(host)
                assert self.running
                assert was_running or self.table.game.setter == setter

    def next_setter(self, host):
        room = self.table.room
        seats = [seat.id for seat in room.playing()]
        due = [seat for seat in seats if room.series.over or seat not in room.series.have_set]
        setters = {"server": [None], "host": [self.table.seat(host).id], "turns": [*due, *seats, None]}
        return setters[room.settings.secret_by][0]

    @rule(who=st.none() | people, code=st.permutations(range(4)) | pegs)
    def set_secret(self, who, code):
        game = self.seen_by()["game"]
        setter = next((one for one in self.people if game["setter"] == (self.table.state(one)["you"] or 0)), None)
        player = self.people[who or 0] if who is not None or setter is None else setter
        is_legal = None not in code and len(set(code)) == 4
        too_late = is_legal and game["phase"] != "setting" and code != self.table.secret
        with refused_if(
            not_seated=not self.table.state(player)["you"],
            not_setter=player != setter or too_late,
            bad_secret=not is_legal,
        ):
            assert self.table.set_code(player, code).state(player)["game"]["secret"] == code

    @rule(who=people, count=st.integers(0, 3))
    def head_start(self, who, count):
        host, seat = self.host(), self.table.seat(self.people[who])
        if host and seat:
            with refused_if(
                not_owner=self.has_caretaker,
                game_running=self.running,
                no_such_seat=not seat.is_seated,
                bad_teams=count and self.table.room.settings.teams,
                bad_head_start=count > 2,
            ):
                assert self.table.send(host, "head_start", seat=seat.id, pegs=count)

    @rule(
        who=people, kind=st.sampled_from(["lock", "mute", "set_title", "reset_score", "add_bot"]), locked=st.booleans()
    )
    def arrange(self, who, kind, locked):
        player = self.people[who]
        state = self.seen_by(player)
        bots = sum(seat["kind"] == "bot" for seat in state["seats"])
        with refused_if(
            not_seated=not state["you"],
            not_host=player != self.host(),
            not_owner=self.has_caretaker,
            game_running=kind not in ("lock", "mute", "set_title") and self.running,
            too_many_bots=kind == "add_bot" and bots == limits.BOTS_PER_ROOM,
        ):
            assert self.table.send(player, kind, locked=locked, muted=locked, title=str(locked), strength="casual")

    @rule(who=people, team=st.none() | st.integers(0, 2))
    def move_or_shuffle(self, who, team):
        host, seat = self.host(), self.table.seat(self.people[who])
        count, is_move = self.table.room.settings.teams or 0, team is not None
        if host and seat:
            with refused_if(
                not_owner=self.has_caretaker,
                game_running=self.running,
                no_such_seat=is_move and not seat.is_seated,
                bad_teams=not count or (is_move and (team >= count or seat.watching)),
            ):
                assert self.table.send(host, "set_team" if is_move else "shuffle_teams", seat=seat.id, team=team)

    @rule()
    def end(self):
        if host := self.host():
            self.table.send(host, "end", game=self.table.game.id)
            assert not self.running

    @rule(who=people, kind=st.sampled_from(["remove", "hand_over", "readmit"]))
    def manage(self, who, kind):
        host, player = self.host(), self.people[who]
        if host and (seat := self.table.seat(player)):
            owner = self.table.room.owner.player.id
            with refused_if(
                not_owner=self.has_caretaker or (host.id != owner and (kind != "remove" or player.id == owner)),
                no_such_seat=player == host
                or not {"hand_over": seat.is_seated, "readmit": player in self.removed}.get(kind, True),
            ):
                self.table.send(host, kind, seat=seat.id)
                (self.removed.add if kind == "remove" else self.removed.discard)(player)

    @rule(who=people, guesses=st.lists(pegs | st.none(), min_size=1, max_size=6))
    def play(self, who, guesses):
        player, game = self.people[who], self.seen_by()["game"]["id"]
        for guess in guesses:
            guess, board = guess or self.table.secret, self.table.board(player)
            team = next(
                (one for one in self.seen_by()["game"].get("teams", []) if board and board.seat in one["seats"]), {}
            )
            mates = [
                one for one in self.people if self.table.board(one) and self.table.seat(one).id in team.get("seats", [])
            ]
            number = 1 + sum(key[0] == game and key[1] in (player, *mates) for key in self.acknowledged)
            with refused_if(
                not_seated=board is None,
                board_finished=board and not board.is_playing,
                not_started=self.seen_by()["game"]["phase"] == "setting" or self.seen_by()["game"]["starts_in_ms"] > 0,
                empty_row=guess == [None] * 4,
                last_row_incomplete=number == 10 and None in guess,
                not_your_turn=team and team["turn"] != board.seat and team["turn_ms"] > 0,
            ):
                answer = self.table.guess(player, guess, number).changes[0]
                self.acknowledged[game, player, number] = (guess, answer)
                own, public = json.loads(answer.owner_text), json.loads(answer.text)
                assert (own["exact"], own["misplaced"]) == score(self.table.secret, guess)
                assert not {"pegs", "shown"} & set(public)
                for rival in set(self.people) - {player, *mates}:
                    sent = json.loads(answer.text_for(rival.id))
                    assert (sent.get("pegs"), sent.get("shown")) == (None, guess if self.knows(rival) else None)

    @rule(pick=st.integers(0, 99))
    def resend(self, pick):
        if self.acknowledged:
            self.seen_by()
            (game, player, number), (guess, answer) = list(self.acknowledged.items())[pick % len(self.acknowledged)]
            again = self.table.guess(player, guess, number, game)
            now, then = (json.loads(one.owner_text) | {"turn": 0, "turn_ms": 0} for one in (again.answer, answer))
            assert (now, again.changes) == (then, [])

    @rule(seconds=st.sampled_from([1, 61, 601, 90_000]), swept=st.booleans())
    def jump(self, seconds, swept):
        (self.table.wait if swept else self.table.clock.shift)(seconds)

    @invariant()
    def nothing_hidden_is_visible(self):
        for viewer in (None, *self.people):
            game = self.table.state(viewer)["game"]
            if game["phase"] != "over":
                own = viewer and self.table.seat(viewer) and self.table.seat(viewer).id
                others = [
                    row for board in game["boards"] if board["seat"] != own for row in board["given"] + board["rows"]
                ]
                knows = self.knows(viewer)
                assert ("secret" in game) == self.is_setter(viewer)
                assert not any("pegs" in row for row in others)
                assert all(("shown" in row) == knows for row in others)
                assert all((row["exact"] is None) == (self.table.game.hide_hints and not knows) for row in others)
                assert game["phase"] == "playing" or not any(board["given"] for board in game["boards"])

    @invariant()
    def a_team_shares_its_rows_and_keeps_its_members(self):
        game = self.table.game
        for team in self.table.state()["game"].get("teams", []):
            boards = [game.board_at(seat) for seat in team["seats"]]
            rows = max(([(row.pegs, row.by) for row in board.rows] for board in boards), key=len)
            assert {by for _, by in rows} <= set(team["seats"])
            assert (team["turn"] is None) == (not any(board.is_playing for board in boards))
            for board in boards:
                assert self.teams.setdefault((game.id, board.seat), team["team"]) == team["team"]
                own = [(row.pegs, row.by) for row in board.rows]
                assert own == (rows[: len(own)] if board.status in ("resigned", "unfinished") else rows)

    @invariant()
    def a_setter_has_no_board_and_a_match_ends(self):
        state = self.table.state()
        assert state["game"]["setter"] not in [board["seat"] for board in state["game"]["boards"]]
        assert state["match"] is None or state["match"]["round"] <= state["match"]["rounds"]

    @invariant()
    def no_row_is_lost_or_doubled(self):
        assert Counter(self.rows_of_people()) == Counter(
            (game, player.id, number, tuple(guess)) for (game, player, number), (guess, _) in self.acknowledged.items()
        )

    def rows_of_people(self):
        return [
            (game.id, board.player.id, number, row.pegs)
            for game in (self.table.world.games | {self.table.game.id: self.table.game}).values()
            for board in game.boards.values()
            for number, row in enumerate(board.rows, start=1)
            if board.player.is_person and row.by in (None, board.seat)
        ]

    @invariant()
    def the_game_can_still_end(self):
        room = self.table.room
        people = [seat.id for seat in room.seated() if seat.player.is_person]
        assert room.hosting.host in (people or [None])
        if room.game.is_over:
            assert all(board.place for board in room.game.boards.values())
        else:
            waiting_for = [board for board in room.game.boards.values() if board.is_playing]
            assert room.game.due_at
            assert waiting_for
            assert all(room.seats[board.seat].is_seated for board in waiting_for)

    @invariant()
    def every_visible_change_raises_the_version(self):
        shown = [self.table.state(viewer) for viewer in (None, *self.people)]
        for state in shown:
            state["game"] |= dict.fromkeys(CLOCKS)
            for team in state["game"].get("teams", []):
                team["turn_ms"] = None
        assert self.shown in (None, shown) or shown[0]["version"] > self.shown[0]["version"]
        self.shown = shown


class StoredRoomMachine(RoomMachine):
    tables = Table

    def __init__(self, clock):
        self.savepoint = transaction.savepoint()
        super().__init__(clock)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def rows_of_people(self):
        rows = Row.objects.filter(Q(by=None) | Q(by=F("board__seat")), board__player__kind="guest")
        return rows.values_list("board__game", "board__player", "number", "pegs")

    @invariant()
    def memory_is_what_the_database_holds(self):
        assert self.table.room == load_rooms([self.table.code])[self.table.code]


def test_a_room_keeps_its_promises(clock):
    run_state_machine_as_test(lambda: RoomMachine(clock), settings=settings(max_examples=60, stateful_step_count=40))


@pytest.mark.django_db
def test_a_stored_room_keeps_its_promises(clock):
    steps = settings(max_examples=10, stateful_step_count=30, phases=[Phase.generate])  # shrinking takes minutes
    run_state_machine_as_test(lambda: StoredRoomMachine(clock), settings=steps)
