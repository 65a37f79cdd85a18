"""A row that is being built reaches those who know the code, by any way in, and nobody else."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.people import Person, race
from tests.support.poller import Poller

PEGS = [0, None, 2, None]


def drafts_of(tab):
    tab.sync()
    return [frame for frame in tab.frames if frame["type"] == "draft"]


def test_it_reaches_a_winner_on_another_process_and_one_who_polls_and_nobody_else(cluster):
    first, second = cluster.first, cluster.second
    code, (ann, _, cy, _), (ann_tab, bob_tab, cy_tab, dee_tab) = race(first, "Ann", "Bob", "Cy", "Dee")
    elsewhere, poller, polling_rival = ann.connect(code, second), Poller(ann, code, second), Poller(cy, code, second)
    others = [
        cy_tab,
        dee_tab,
        cy.connect(code, second),
        Person(second).connect(code),
        ann.connect(code, query="?screen"),
    ]
    dee_tab.send("resign", game=dee_tab.game), dee_tab.expect("board")
    poller.ask(), polling_rival.ask()
    elsewhere.guess(1, first.secret(code))
    bob_tab.expect("row")

    bob_tab.send("draft", game=bob_tab.game, row=1, pegs=PEGS)
    expected = {"type": "draft", "game": bob_tab.game, "seat": bob_tab.seat, "row": 1, "pegs": PEGS}
    assert [tab.expect("draft") for tab in (bob_tab, ann_tab, elsewhere)] == [expected] * 3
    while expected not in poller.ask():
        pass
    assert [drafts_of(tab) for tab in others] == [[]] * len(others)
    assert "draft" not in [message["type"] for message in polling_rival.ask("sync")]


@pytest.mark.parametrize("change", [{"row": 2}, {"game": 0}, {"pegs": [0, 1]}, {"pegs": [0, 1, 2, 99]}])
def test_a_late_or_unwanted_one_goes_to_its_sender_alone(server, change):
    code, _, (ann, bob, _) = race(server, "Ann", "Bob", "Cy")
    ann.guess(1, server.secret(code))
    bob.send("draft", **{"game": bob.game, "row": 1, "pegs": PEGS} | change)
    assert (bob.expect("draft", "error")["type"], drafts_of(ann)) == ("draft", [])


def test_a_setter_sees_them_and_the_code_that_is_being_chosen_goes_nowhere(server):
    people = [Person(server, name) for name in ("Ann", "Bob")]
    code = people[0].create_room()
    ann, bob = (person.join(code).connect(code) for person in people)
    ann.send("configure", secret_by="host"), ann.send("start")
    ann.expect_phase("setting")
    ann.send("draft", game=ann.game, row=1, pegs=[0, 1, 2, 3]), ann.expect("draft")
    ann.send("set_secret", game=ann.game, pegs=[0, 1, 2, 3])
    bob.expect_phase("playing")
    assert drafts_of(bob) == []
    bob.send("draft", game=bob.game, row=1, pegs=PEGS)
    assert ann.expect("draft", where=lambda draft: draft["seat"] == bob.seat)["pegs"] == PEGS


def test_it_needs_no_database(serve):
    server = serve()
    code, _, (ann, bob) = race(server, "Ann", "Bob")
    ann.guess(1, server.secret(code)), bob.expect("row")
    stored = "SELECT version, stamp FROM games_room"
    before = server.sql(stored)
    with closing(sqlite3.connect(server.folder / "data" / "codebreaker.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")  # nobody else can write now
        bob.send("draft", game=bob.game, row=1, pegs=PEGS)
        assert ann.expect("draft")["pegs"] == PEGS
    assert server.sql(stored) == before
