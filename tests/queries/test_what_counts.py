"""Plays each kind of board in the table of docs/rules.md, and holds every cell against the code."""

from datetime import date

import pytest

from games.models import Board
from games.rules import timing
from games.services import challenges, striking
from games.services.merging import merge_guest
from tests.support.environment import PROJECT
from tests.support.groups import make_group, meet
from tests.support.tables import Table, client_of, guest, member, stored

FIGURES = {
    "Skill": "for_skill",
    "Best game": "for_best_game",
    "The day's table": "for_daily_table",
    "Streak and week": "for_streak",
    "Trend": "for_trend",
    "Fewest rows": "unaided",
    "Head-to-head": "contested",
}


def read_table():
    section = (PROJECT / "docs" / "rules.md").read_text().split("## What counts")[1].split("\n## ")[0]
    header, _, *lines = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line[:1] == "|"
    )
    return {line[0]: dict(zip(header[1:], line[1:], strict=True)) for line in lines}


def race(clock, ann, **settings):
    table = Table.race(clock, ann, "Bob")
    table.connect(table.players[1])
    return table.start(**settings).win(ann, 3).win(table.players[1], 4)


def public_race(clock, ann):
    bob = guest("Bob")
    for player in (ann, bob):
        table = Table.entered(clock, player, "/race-now/", level="easy")
        table.connect(player)
    table.wait(6)
    clock.shift(3)
    table.win(ann, 3).win(bob, 4)


def in_a_group(clock, ann):
    meet(clock, make_group(ann, bob := guest("Bob")), ann, bob).start().win(ann, 3).win(bob, 4)


def with_a_setter(clock, ann):
    table = Table.race(clock, "Bob", ann)
    table.start(secret_by="host").set_code(table.players[0], [0, 1, 2, 3]).win(ann, 3)


def first_to_crack(clock, ann):
    Table.race(clock, ann, "Bob").start(mode="first_to_crack").win(ann, 3)


def head_start(clock, ann, *, is_own):
    table = Table.race(clock, ann, bob := guest("Bob"))
    table.send(ann, "head_start", seat=table.seat(ann if is_own else bob).id, pegs=1)
    table.start().win(ann, 3).win(bob, 4)


def in_teams(clock, ann):
    table = Table.race(clock, ann, "Bob", "Cy", "Dee")
    table.start(teams=2).win(ann).win(table.players[1])


def cut_short(clock, ann):
    table = Table.race(clock, bob := guest("Bob"), ann).start().win(bob)
    table.guess(ann, table.miss)
    table.send(bob, "end", game=table.game.id)


def shared_browser(clock, ann):
    browser = client_of(bob := guest("Bob"))
    Table(clock, browser.post("/daily/play/", {"level": "easy"}).url.split("/")[2], []).win(bob)
    browser.force_login(ann.account)
    Table(clock, browser.post("/daily/play/", {"level": "easy"}).url.split("/")[2], []).win(ann)


def brought(clock, ann):
    Table.daily(clock, phone := guest("Phone")).win(phone, 3)
    merge_guest(phone, ann)


def second_attempt(clock, ann):
    Table.daily(clock, phone := guest("Phone")).win(phone, 3)
    Table.daily(clock, ann).win(ann, 2)
    merge_guest(phone, ann)


def challenge(clock, ann):
    sent = challenges.issue(bob := guest("Bob"), stored(Table.solo(clock, bob).win(bob).game))
    Table(clock, challenges.accept(ann, sent), []).win(ann, 3).wait(1)


def late(clock, ann):
    number = timing.number_of(date(2027, 1, 10))
    Table.entered(clock, ann, "/daily/play/", level="easy", number=number, late="on").win(ann, 3)


PLAYED_BY = {
    "A solo game": lambda clock, ann: Table.solo(clock, ann).win(ann, 3),
    "A daily code": lambda clock, ann: Table.daily(clock, ann).win(ann, 3),
    "A race": race,
    "A match's round": lambda clock, ann: race(clock, ann, rounds=3),
    "Race now": public_race,
    "A race in a group's room": in_a_group,
    "A race in which someone else has a head start": lambda clock, ann: head_start(clock, ann, is_own=False),
    "A board with a head start": lambda clock, ann: head_start(clock, ann, is_own=True),
    "A board that was cut short": cut_short,
    "First to crack": first_to_crack,
    "A game with a setter": with_a_setter,
    "A team game": in_teams,
    "Just for fun": lambda clock, ann: race(clock, ann, just_for_fun=True),
    "A race on a level that is not ranked": lambda clock, ann: race(clock, ann, level="starter"),
    "A challenge": challenge,
    "Practice, a puzzle or another try": lambda clock, ann: Table.solo(clock, ann, kind="practice").win(ann, 3),
    "A daily code after its day": late,
    "A daily code that someone else has played in that browser": shared_browser,
    "A daily code that a guest brought on logging in": brought,
    "An account's daily code that its guest had begun first": second_attempt,
    "A solo game that was struck": lambda clock, ann: striking.set_struck(
        Table.solo(clock, ann).win(ann, 3).game.id, struck=True
    ),
}


def test_the_table_and_this_test_have_the_same_lines():
    assert list(read_table()) == list(PLAYED_BY)


@pytest.mark.django_db
@pytest.mark.parametrize("line", PLAYED_BY)
def test_a_line(clock, line):
    PLAYED_BY[line](clock, ann := member("Ann"))
    board = ann.boards.latest("pk")
    assert board.place is not None
    found = {figure: getattr(Board.objects, name)().filter(pk=board.pk).exists() for figure, name in FIGURES.items()}
    expected = read_table()[line]
    assert found == {figure: cell != "" for figure, cell in expected.items()}
    assert (board.cut_short or board.second_attempt) == (expected["Skill"] == "If worse")
