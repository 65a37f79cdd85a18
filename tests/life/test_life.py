"""A site's life: people come and go on a few devices, and every figure and name is held against a small model.

`LIVES=300 pytest tests/life` looks further than CI does.
"""

import os
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest
import time_machine
from django.db import transaction
from django.test import Client
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from games.models import Account, Player
from games.rules import draw_secret, score
from games.services import housekeeping, scoring
from games.sessions.identity import player_of_session
from games.store import cache
from games.store.world import StoredWorld
from tests.life import checks
from tests.life.model import EASY, Board, Group, Model, Person, Stay
from tests.support.groups import key_of
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of

DEVICES = st.integers(0, 3)
ANY = st.integers(0, 11)  # picks one of whatever there is
ENDINGS = st.sampled_from(["win", "win", "win", "wait", "resign"])
MISSES = st.sampled_from([0, 1, 2, 3, 4, 9])


class Device(Client):
    def __init__(self):
        super().__init__()
        self.person, self.dailies = None, []
        self.aside = None  # the guest who was here before a pupil

    @property
    def player(self):
        return player_of_session(self.session.session_key or "")


def pick(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.travel = time_machine.travel(datetime(2027, 1, 29, 9, tzinfo=UTC), tick=False)
        self.clock = self.travel.start()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        cache.keep_only(())
        StoredWorld.chance.seed(1)
        self.chance, self.numbers = Random(1), count(1)
        self.model, self.devices = Model(), [Device() for _ in range(4)]
        self.lounge = self.kept = None
        self.seated, self.removed = [], set()
        self.operator = client_of(Account.objects.create_superuser("Operator").player)

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)
        self.travel.stop()

    @initialize()
    def a_family_and_a_teacher_have_been_here_a_while(self):
        mum, child, teacher, _ = self.devices
        self.sign_up(0)
        for _ in range(10):
            self._play(mum, "solo", 3, "win")
        self.make_group(0)
        self.join_group(1, 0, "own name")
        self._play(child, "daily", 2, "win")
        self.sign_up(2)
        link = teacher.post("/groups/new/", {"title": "4B", "level": "easy", "kind": "class"}).url
        school = Group(link.split("/")[2], teacher.person, self.model.today, is_class=True)
        self.model.groups.append(school)
        teacher.post(f"{link}pupils/", {"names": "\n".join(f"Pupil{n} {self._new_name()}" for n in range(3))})
        for pupil in Player.objects.filter(kind="pupil"):
            person = Person(pupil.pk, pupil.name.split()[1], "pupil")
            self.model.people.append(person)
            school.stays.append(Stay(person, pupil.name, self.model.today))
        self.lounge = Table(self.clock, mum.post("/rooms/new/", {"level": "easy"}).url.split("/")[2], [])
        self.seated.append(mum.person)
        self.join_lounge(1)

    # Playing

    @rule(device=DEVICES, kind=st.sampled_from(["daily", "daily", "solo"]), misses=MISSES, ending=ENDINGS)
    def play(self, device, kind, misses, ending):
        self._play(self.devices[device], kind, misses, ending)
        self._look(self.devices[device])

    @rule(device=DEVICES, account=ANY, first=st.tuples(MISSES, ENDINGS), then=st.tuples(MISSES, ENDINGS))
    def play_the_daily_code_twice_and_log_in(self, device, account, first, then):
        accounts = [one for one in self.devices if one.person and one.person.kind == "account"]
        if own := pick(accounts, account):
            person = own.person
            self._play(own, "daily", *first)
            self.log_out(device)
            self._play(self.devices[device], "daily", *then)
            self._log_in(self.devices[device], person)

    @rule(misses=MISSES)
    def play_an_evening_in_the_lounge(self, misses):
        for number in range(5 * bool(self.seated)):
            self._race(self.lounge, self.seated, misses + number, is_ended=False)
        self._look(self.devices[1])

    @rule(misses=MISSES)
    def everyone_plays_the_daily_code(self, misses):
        for number, device in enumerate(self.devices):
            self._play(device, "daily", (misses + number) % 6, "win")

    @rule(device=DEVICES)
    def join_lounge(self, device):
        device = self.devices[device]
        person = self._person_at(device)
        joined = device.post(f"/r/{self.lounge.code}/join/").status_code == 302
        checks.same("Who may join a room", joined, person.kind != "pupil" and person not in self.removed)
        if joined and person not in self.seated:
            self.seated.append(person)
            self.model.meet(self.seated)

    @rule(person=ANY, is_removed=st.booleans())
    def leave_lounge(self, person, is_removed):
        if leaver := pick([one for one in self.seated if one is not self._host_of(self.lounge)], person):
            if is_removed:
                self.lounge.send(self._host_of(self.lounge), "remove", seat=self.lounge.seat(leaver).id)
                self.removed.add(leaver)
                for board in self.model.boards_of(leaver, room=self.lounge.code):
                    board.removed = True
            else:
                self.lounge.send(leaver, "leave")
            self.seated.remove(leaver)

    @rule(misses=MISSES, is_ended=st.booleans())
    def race_in_the_lounge(self, misses, is_ended):
        if self.seated:
            self._race(self.lounge, self.seated, misses, is_ended)

    @rule(misses=MISSES, teams=st.sampled_from([1, 2]))
    def play_in_teams_in_the_lounge(self, misses, teams):
        if self.seated:
            self._race(self.lounge, self.seated, misses, False, teams=teams)
        self._look(self.devices[1])

    @rule(group=ANY, misses=MISSES, is_ended=st.booleans(), teams=st.sampled_from([None, None, 2]))
    def race_in_a_group(self, group, misses, is_ended, teams):
        group = pick(self.model.groups, group)
        there = [device for device in reversed(self.devices) if group and group.includes(device.person)]
        for device in there:
            group.room = device.post(f"/g/{group.code}/race/").url.split("/")[2]
        people = list(dict.fromkeys(device.person for device in there))
        if there:
            room = Table(self.clock, group.room, [])
            self.model.meet([one for one in self.model.people if (seat := room.seat(one)) and seat.is_seated])
            if any(person in group.members for person in people) and (group.owner in people or not group.is_class):
                self._race(room, people, misses, is_ended, group, teams)
            self._look(there[0])

    # Who one is

    @rule(device=DEVICES)
    def sign_up(self, device):
        device = self.devices[device]
        person = self._person_at(device)
        if person.kind == "guest":
            person.kind, person.name = "account", self._new_name()
            person.login = person.name
            person.names.add(person.name)
            fields = {"username": person.name, "password1": PASSWORD}
            assert device.post("/accounts/signup/", fields).status_code == 302

    @rule(device=DEVICES, account=ANY)
    def log_in(self, device, account):
        if person := pick(self._living("account"), account):
            self._log_in(self.devices[device], person)

    @rule(device=DEVICES)
    def log_out(self, device):
        device = self.devices[device]
        is_pupil = device.person and device.person.kind == "pupil"
        device.post("/hand-over/" if is_pupil else "/accounts/logout/")
        self._sign_out(device)

    @rule(device=DEVICES, pupil=ANY)
    def hand_the_tablet_to_a_pupil(self, device, pupil):
        device, pupil = self.devices[device], pick(self._living("pupil"), pupil)
        if pupil:
            [school] = [group for group in self.model.groups if pupil in group.members]
            number, key = key_of(pupil.id)
            assert device.post(f"/g/{school.code}/enter/", {"pupil": number, "key": key}).status_code == 302
            device.aside = device.person if device.person and device.person.kind == "guest" else device.aside
            device.person = pupil
            self._look(device)

    @rule(device=DEVICES)
    def someone_else_takes_the_tablet_and_tries_the_last_name(self, device):
        device = self.devices[device]
        before = device.person
        if before and before.kind == "guest":
            path, name = f"/r/{self.lounge.code}/someone-else/", self._new_name()
            device.post(path, {"name": name})
            device.person = Person(device.player.pk, name)
            self.model.people.append(device.person)
            self.seated.append(device.person)
            self.model.meet(self.seated)
            if any(group.includes(before) for group in self.model.groups):
                device.post(path, {"name": before.name})
                checks.same("A name alone gives nothing away", device.player.pk, device.person.id)

    @rule(account=ANY, hides=st.booleans())
    def the_operator_renames_or_hides(self, account, hides):
        if person := pick(self._living("account"), account):
            old, person.hidden = person.name, person.hidden or hides
            person.name = old if hides else self._new_name()
            person.names.add(person.name)
            for group in self.model.groups:
                if person in group.members and group.members[person].name == old:
                    group.members[person].name = person.name
            fields = {"username": person.name, "is_active": "on"} | ({"hidden": "on"} if person.hidden else {})
            with self.runs_what_waits_for_the_commit():
                self.operator.post(f"/admin/games/account/{Account.objects.get(player=person.id).pk}/change/", fields)

    @rule(device=DEVICES)
    def erase_oneself(self, device):
        device = self.devices[device]
        person = device.person
        if person and person.kind != "pupil":
            if person.kind == "guest":
                device.post("/privacy/erase/", {"guest": person.id})
            else:
                device.post("/accounts/delete/", {"password": PASSWORD, "erase_classes": "on"})
            self._erase(person)

    @rule(board=ANY)
    def the_operator_strikes_a_game(self, board):
        if chosen := pick([board for board in reversed(self.model.boards) if board.status == "won"], board):
            self.operator.post("/admin/games/game/", {"action": "strike", "_selected_action": chosen.game})
            for board in self.model.boards:
                board.struck |= board.game == chosen.game

    # Groups

    @rule(device=DEVICES)
    def make_group(self, device):
        device = self.devices[device]
        if self._person_at(device).kind != "pupil":
            self._add_group(device, device.post("/groups/new/", {"title": next(self.numbers), "level": "easy"}))

    @rule(device=DEVICES)
    def keep_the_lounge_as_a_group(self, device):
        device = self.devices[device]
        if device.person in self.seated:
            answer = device.post("/groups/new/", {"title": "Kept", "level": "easy", "room": f"~{self.lounge.room.id}"})
            if self.kept not in self.model.groups:
                self.kept = self._add_group(device, answer)
            elif not self.kept.includes(device.person):
                assert self.kept.code not in str(answer.headers) + answer.text, "Only members learn a group's link"
            self._look(device)

    @rule(device=DEVICES, group=ANY, called=st.sampled_from(["own name", "another name"]))
    def join_group(self, device, group, called):
        device = self.devices[device]
        person, group = self._person_at(device), pick(self._groups_of_friends(), group)
        if group and person.kind != "pupil" and not group.includes(person):
            name = self._new_name() if person.kind == "guest" and called == "another name" else person.name
            person.names.add(name)
            assert device.post(f"/g/{group.code}/join/", {"name": name, "who": "me"}).status_code == 302
            person.name = device.player.name
            group.stays.append(Stay(person, name, self.model.today))

    @rule(device=DEVICES, group=ANY)
    def leave_group(self, device, group):
        device = self.devices[device]
        if group := pick([one for one in self._groups_of_friends() if one.includes(device.person)], group):
            device.post(f"/g/{group.code}/leave/")
            self.model.leave(group, device.person)

    @rule(group=ANY, member=ANY)
    def the_owner_removes_someone_and_changes_the_link(self, group, member):
        group = pick(self.model.groups, group)
        owner = next((device for device in self.devices if group and device.person is group.owner), None)
        if owner and (person := pick([one for one in group.members if one is not group.owner], member)):
            number = Player.objects.get(pk=person.id).memberships.get(group__code=group.code, left_on=None).pk
            owner.post(f"/g/{group.code}/members/{number}/", {"action": "remove"})
            group.code = owner.post(f"/g/{group.code}/link/").url.split("/")[2]
            if group.is_class:
                self._erase(person)
            else:
                self.model.leave(group, person)
            self._look(owner)

    # Time, and looking around

    @rule(hours=st.sampled_from([2, 24, 24, 24, 3 * 24, 7 * 24]), is_tidied=st.booleans())
    def time_passes(self, hours, is_tidied):
        if self.model.today < datetime(2027, 2, 20, tzinfo=UTC).date():  # before idle guests are cleaned up
            self.clock.shift(timedelta(hours=hours))
            self.lounge.sweep()
            self.model.time_has_passed()
            if is_tidied:
                scoring.score_all()
                housekeeping.tidy()
                self.model.close_months()
            for device in self.devices:
                if device.person and device.person.kind == "pupil":
                    self._sign_out(device)

    @rule(device=DEVICES)
    def look_at_everything(self, device):
        device = self.devices[device]
        self._look(device)
        finished = [board for board in self.model.boards if board.status != "playing" and board.rows]
        for slug in dict.fromkeys(board.slug for board in finished if board.kind == "race" or board is finished[-1]):
            checks.check_replay(self.model, device, slug)
        if not (device.person and device.person.kind == "pupil"):
            checks.check_leaderboards(self.model, device)
            for account in self._living("account"):
                checks.check_profile(self.model, device, account)
        checks.check_erased_names_are_nowhere(self.model)
        checks.check_rebuilding_changes_nothing()

    def _look(self, device):
        scoring.score_all()
        if device.person:
            checks.check_own_figures(self.model, device)
        for group in self.model.groups:
            checks.check_group(self.model, device, group, self.clock)

    # What the steps share

    def _new_name(self):
        return f"Zzyzx{next(self.numbers)}x"

    def _living(self, kind):
        return [person for person in self.model.people if person.kind == kind and not person.erased]

    def _groups_of_friends(self):
        return [group for group in self.model.groups if not group.is_class]

    def _person_at(self, device):
        self.clock.shift(1)
        if device.person is None:
            name = self._new_name()
            device.post("/daily/choose/", {"level": "easy", "name": name})
            device.person = Person(device.player.pk, name)
            self.model.people.append(device.person)
        return device.person

    def _host_of(self, room):
        host = room.room.seats.get(room.room.hosting.host)
        return next((person for person in self.model.people if host and person.id == host.player.id), None)

    def _add_group(self, device, answer):
        person = device.person
        group = Group(answer.url.split("/")[2], person, self.model.today)
        group.stays.append(Stay(person, person.name, self.model.today))
        self.model.groups.append(group)
        return group

    def _sign_out(self, device):
        device.get("/")
        device.person, device.aside = device.aside, None
        device.get("/")

    def _erase(self, person):
        self.model.erase(person)
        self.seated = [one for one in self.seated if not one.erased]
        for device in self.devices:
            if device.person and device.person.erased:
                self._sign_out(device)
        checks.check_erased_names_are_nowhere(self.model)

    def _log_in(self, device, account):
        guest = device.person
        if guest and guest.kind != "guest":
            return
        self.clock.shift(1)
        answer = device.post("/accounts/login/", {"login": account.login, "password": PASSWORD})
        checks.same("The name that one signed up with logs in", answer.status_code, 302)
        device.person = account
        if guest:
            self.model.merge(guest, account)
            was_seated = guest in self.seated and account not in self.removed
            if guest in self.removed and account not in self.seated:
                self.removed.add(account)
            self.seated = [one for one in self.seated if one is not guest]
            if was_seated and account not in self.seated:
                self.seated.append(account)
        self._look(device)

    def _play(self, device, kind, misses, ending):
        person, model = self._person_at(device), self.model
        path = "/daily/play/" if kind == "daily" else "/play/"
        room = Table(self.clock, device.post(path, {"level": "easy"}).url.split("/")[2], [])
        game = room.game
        board = next((board for board in model.boards if board.game == game.id), None)
        if board is None:
            assert not (kind == "daily" and model.attempts(person, model.today)), "A second attempt at a daily code"
            school = next((one for one in model.groups if one.is_class and person in one.members), None)
            board = Board(person, kind, room.code, game.id, game.slug, game.day, school)
            model.boards.append(board)
        checks.same("Whether a board is open", room.board(person).is_playing, board.status == "playing")
        if kind == "daily":
            others = [other for other in device.dailies if other.day == board.day and other is not board]
            is_new = board.status == "playing" and not board.rows and person.kind != "pupil"
            board.shared_browser |= is_new and any(one.rows and one in model.boards for one in others)
            device.dailies.append(board)
        self._play_rows(room, board, misses, ending)

    def _play_rows(self, room, board, misses, ending):
        secret, wanted = tuple(room.secret), []
        while len(wanted) < misses:
            guess = draw_secret(EASY, self.chance)
            wanted += [guess] if guess != secret else []
        for pegs in wanted + [secret] * (ending == "win"):
            if board.status == "playing":
                self.clock.shift(1)
                room.guess(board.owner, list(pegs))
                self.model.add_row(board, pegs, score(secret, pegs))
        if ending == "resign" and board.status == "playing":
            room.resign(board.owner)
            self.model.end(board, "resigned")

    def _play_in_turn(self, room, team, misses):
        for pegs in [room.miss] * misses + [room.secret] if team else []:
            self.clock.shift(1)
            turn = room.state()["game"]["teams"]
            [player] = [one.owner for one in team if room.seat(one.owner).id in [side["turn"] for side in turn]]
            room.guess(player, pegs)
            for board in team:
                self.model.add_row(board, pegs, score(tuple(room.secret), pegs))

    def _race(self, room, people, misses, is_ended, group=None, teams=None):
        self.clock.shift(61)  # so that nobody else is dealt a board
        sockets = [room.connect_as(person) for person in people]
        host = self._host_of(room)
        if room.room.settings.teams != teams:
            room.send(host, "configure", teams=teams)
        room.start(host)
        game = room.game
        racers = [person for person in people if room.board(person)]
        boards = [Board(person, "race", room.code, game.id, game.slug, group=group) for person in racers]
        self.model.boards += boards
        for number, board in enumerate(boards):
            board.team = room.board(board.owner).team
            if not teams:
                self._play_rows(room, board, (misses + number) % 5, "wait" if is_ended and number else "win")
        for team in range(teams or 0):
            self._play_in_turn(room, [board for board in boards if board.team == team], (misses + team) % 5)
        if is_ended and len(boards) == 2 and misses % 2 and not teams:
            room.send(host, "last_call", game=game.id)
            self.clock.shift(30)
            room.sweep()
            self.model.end(boards[1], "unfinished", cut_short=True)
        room.send(host, "end", game=game.id)
        for board in boards:
            cut_short = board.cut_short or (board.status == "playing" and board.owner is not host and len(boards) > 1)
            self.model.end(board, "unfinished" if board.status == "playing" else board.status, cut_short=cut_short)
        for socket in sockets:
            room.disconnect(socket)


@pytest.mark.slow
@pytest.mark.django_db
def test_a_sites_life(monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(StoredWorld, "chance", Random())
    monkeypatch.setattr("games.store.uptime.serving_since", lambda: datetime(2000, 1, 1, tzinfo=UTC))  # no outage
    monkeypatch.setattr("django.conf.settings.RATE_LIMITS", False)
    Life.runs_what_waits_for_the_commit = staticmethod(lambda: django_capture_on_commit_callbacks(execute=True))
    lives = int(os.environ.get("LIVES", "20"))
    phases = [Phase.generate]  # shrinking a life takes many minutes, and its steps are printed as they are
    run_state_machine_as_test(Life, settings=settings(max_examples=lives, stateful_step_count=40, phases=phases))
