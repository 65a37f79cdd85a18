"""Rooms over plain HTTP."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.support.people import Person, race, split_room, start_race
from tests.support.poller import Poller
from tests.support.waiting import wait_until


def of_type(kind, messages):
    return [message for message in messages if message["type"] == kind]


def test_it_carries_the_sockets_messages_and_keeps_its_promises(server):
    code, (_, bob), (ann_tab, _) = race(server, "Ann", "Bob")
    poller = Poller(bob, code)
    [state] = poller.ask()
    assert "secret" not in state["game"]
    guess = {"game": ann_tab.game, "row": 1, "pegs": [0, 0, 0, 0]}
    [row] = poller.ask("guess", **guess)
    assert poller.ask("guess", **guess) == [row]
    assert ann_tab.expect("row") == {name: value for name, value in row.items() if name != "pegs"}

    ann_tab.guess(1, [1, 1, 1, 1])
    [rivals] = poller.ask()
    assert (rivals["type"], rivals["version"], "pegs" in rivals) == ("row", row["version"] + 1, False)
    assert poller.ask("ping") == [{"type": "pong"}]
    assert poller.ask("end", game=ann_tab.game)[0]["code"] == "not_host"
    assert "pegs" not in str(Poller(bob, code).ask(query="&screen")[0]["game"]["boards"])


def test_a_lost_answer_is_made_up_for_with_a_state(server):
    code, (_, bob), (ann_tab, _) = race(server, "Ann", "Bob")
    poller = Poller(bob, code)
    poller.ask()
    ann_tab.guess(1, [1, 1, 1, 1])
    poller.post()
    [state] = poller.ask()
    assert len(state["game"]["boards"][0]["rows"]) == 1


@pytest.mark.parametrize("content", ["{", "[" * 5000, "x" * 9000, b"\xff"])
def test_a_bad_message_is_refused_and_the_line_lives_on(server, content):
    ann = Person(server, "Ann")
    answer = Poller(ann, ann.create_room()).post(content).json()
    assert ([message["code"] for message in of_type("error", answer["messages"])], answer["close"]) == (
        ["bad_message"],
        None,
    )


def test_refusals(server):
    ann = Person(server, "Ann")
    poller = Poller(ann, ann.play_solo())
    assert poller.post(Origin="https://elsewhere.example").status_code == 403
    assert poller.post(query="x").status_code == 400
    assert ann.http.get(f"/poll/r/{poller.code}/", headers={"Origin": server.url}).status_code == 405
    for code, reason, close in ((poller.code, "private_room", 4403), ("22222222", "no_such_room", 4404)):
        stranger = Poller(Person(server), code)
        assert (stranger.ask()[0]["code"], stranger.close) == (reason, close)
    for _ in range(10):
        Poller(ann, poller.code).ask()
    assert poller.ask()[0]["code"] == "too_many_sockets"


def test_reactions_have_their_limit_across_requests(server):
    ann = Person(server, "Ann")
    poller = Poller(ann, ann.create_room())
    answers = [message for _ in range(20) for message in poller.ask("react", reaction="hello")]
    assert {message["code"] for message in of_type("error", answers)} == {"rate_limited"}


def test_a_cursor_is_worth_nothing_without_its_session(server):
    code, (_, bob), _ = race(server, "Ann", "Bob")
    poller = Poller(bob, code)
    poller.ask()
    poller.person = Person(server)
    assert ([message.get("code") for message in poller.ask()], poller.close) == (["signed_out"], 4401)


@pytest.mark.parametrize("leaving", ["says so", "hangs up"])
def test_presence(server, leaving):
    ann, bob = Person(server, "Ann"), Person(server, "Bob")
    code = ann.create_room()
    tab, poller = ann.connect(code), Poller(bob.join(code), code)
    poller.ask()
    tab.expect("seat", where=lambda message: message["seat"]["online"])
    if leaving == "says so":
        poller.post(query="&close")
    else:
        with pytest.raises(httpx.ReadTimeout):
            poller.post(timeout=0.2)
    assert not tab.expect("seat")["seat"]["online"]


def test_waiting_requests_hold_no_threads(serve):
    server = serve()
    ann = Person(server, "Ann")
    tab = ann.connect(code := ann.create_room())
    pollers = [Poller(Person(server), code) for _ in range(60)]
    process = psutil.Process(server.process.pid)
    for poller in pollers:
        poller.ask()
    with ThreadPoolExecutor(len(pollers)) as pool:
        answers = [pool.submit(poller.ask) for poller in pollers]
        wait_until(lambda: all(answer.running() for answer in answers))
        tab.sync()
        threads = process.num_threads()
        tab.send("react", reaction="hello")
    assert threads < 20
    assert {answer.result()[0]["type"] for answer in answers} == {"reaction"}


def test_any_process_can_take_any_request(cluster):
    code, (_, bob), (ann_tab, bob_tab) = split_room(cluster.first, cluster.second)
    start_race(cluster.first, ann_tab, bob_tab)
    bob_tab.close()
    poller = Poller(bob, code, cluster.first, cluster.second)
    for row in range(1, 6):
        answer = poller.ask("guess", game=ann_tab.game, row=row, pegs=[0, 0, 0, 0])
        assert row in [message["row"] for message in of_type("row", answer) if "pegs" in message]
    ann_tab.guess(1, cluster.first.secret(code))
    poller.ask("resign", game=ann_tab.game)
    assert [len(board["rows"]) for board in ann_tab.expect_phase("over")["boards"]] == [1, 5]
