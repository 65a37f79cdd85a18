"""Teams across two processes, through a restart, and in a class without sockets."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.servers.test_class_arrives import begin_a_lesson
from tests.support.people import Person, start_race
from tests.support.poller import Poller


def team_of_two(first, second):
    people = [Person(first, "Ann"), Person(first, "Bob")]
    code = people[0].create_room("extreme")
    tabs = [person.join(code).connect(code, server) for person, server in zip(people, (first, second), strict=True)]
    tabs[0].send("configure", teams=1)
    start_race(first, *tabs)
    return code, people, tabs


def test_two_teammates_submit_at_once_through_two_processes(cluster):
    code, _, tabs = team_of_two(cluster.first, cluster.second)
    with ThreadPoolExecutor(2) as both:
        for row in range(1, 11):
            cluster.first.skip_countdown(code, seconds=30)  # so that either may submit
            answers = list(both.map(lambda tab, peg, row=row: tab.guess(row, [peg] * 7), tabs, (0, 1)))
            boards = [tab.sync() and tab.board()["rows"] for tab in tabs]
            assert len(boards[0]) == row
            assert boards[0] == boards[1]
            assert answers[boards[0][-1]["pegs"][0]]["by"] == boards[0][-1]["by"]
    refusals = [frame["code"] for tab in tabs for frame in tab.frames if frame["type"] == "error"]
    assert refusals == ["wrong_row"] * 10


def test_a_restart_loses_neither_a_row_nor_the_turn(serve):
    server = serve()
    code, people, (ann, bob) = team_of_two(server, server)
    assert ann.guess(1, [0] * 7)["turn"] == bob.seat
    server.stop(signal.SIGKILL), server.start()
    ann, bob = (person.connect(code) for person in people)
    assert ann.sync()["game"]["teams"][0]["turn"] == bob.seat
    assert [row["pegs"] for row in bob.board()["rows"]] == [[0] * 7]
    assert bob.guess(2, [1] * 7)["turn"] == ann.seat


def test_a_class_of_thirty_plays_in_seven_teams_without_sockets(server):
    def poll(tablet, code):
        poller = Poller(tablet, code)
        poller.seat = poller.ask()[0]["you"]
        return poller

    def until(poller, kind, answers):
        while not (found := [message for message in answers if message["type"] == kind]):
            answers = poller.ask()
        return found[0]

    _, projector, pollers = begin_a_lesson(server, Person(server, "Teacher of teams").sign_up(), poll)
    by_seat, code = {poller.seat: poller for poller in pollers}, pollers[0].code
    projector.send("configure", teams=7)
    start_race(server, projector)
    game = projector.sync()["game"]
    assert Counter(len(team["seats"]) for team in game["teams"]) == {4: 5, 5: 2}
    for team in game["teams"]:
        first, second = (by_seat[seat] for seat in team["seats"][:2])
        first.ask("sync"), second.ask("draft", game=game["id"], row=1, pegs=[team["team"] % 6, None, None, None])
        assert until(first, "draft", [])["seat"] == second.seat
        first.ask("guess", game=game["id"], row=1, pegs=[0, 0, 0, 0])
        second.ask("guess", game=game["id"], row=2, pegs=server.secret(code))
    boards = projector.expect_phase("over")["boards"]
    assert [(board["status"], board["points"]) for board in boards] == [("won", 9)] * 30
    assert len({board["place"] for board in boards}) == 7
    projector.close()
