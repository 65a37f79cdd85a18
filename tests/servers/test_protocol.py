import json
import signal

import pytest

from tests.support.people import Person, race, split_race, start_race

MISS = [0, 0, 0, 0]


def test_a_race_on_the_wire(server):
    ann, bob = Person(server, "Ann"), Person(server, "Bob")
    code = ann.create_room()
    host = ann.connect(code)
    assert (host.state["game"], host.state["room"]["host"]) == (None, host.seat)
    rival = bob.join(code).connect(code)
    assert host.expect("seat", where=lambda message: message["seat"]["online"])["seat"]["name"] == "Bob"

    rival.send("start")
    assert rival.expect("error")["code"] == "not_host"
    start_race(server, host, rival)
    assert 0 < host.state["game"]["starts_in_ms"] <= 3000

    own = host.guess(1, server.secret(code))
    assert rival.expect("row") == {key: value for key, value in own.items() if key != "pegs"}
    rival.send("resign", game=rival.game)
    assert [board["place"] for board in host.expect_phase("over")["boards"]] == [1, 2]
    versions = [frame["version"] for frame in host.frames]
    assert versions == list(range(versions[0], versions[0] + len(versions)))


def test_nothing_hidden_reaches_a_rival_a_spectator_or_someone_who_resigned(server):
    code, people, (ann, bob, cat) = race(server, "Ann", "Bob", "Cat", level="extreme")
    passer_by = Person(server)
    spectator, secret, guess = passer_by.connect(code), server.secret(code), [9, 8, 9, 8, 9, 8, 9]
    cat.send("resign", game=cat.game)
    ann.guess(1, guess), ann.guess(2, secret), bob.guess(1, [0] * 7)

    seen = []
    for person, tab in ((people[1], bob), (people[2], cat), (passer_by, spectator)):
        assert tab.sync()["game"]["boards"][0]["status"] == "won"
        seen += map(json.dumps, tab.frames + person.connect(code).frames)
        pages = ["/", f"/r/{code}/", f"/r/{code}/watch/", f"/r/{code}/screen/", "/leaderboards/extreme/"]
        seen += [person.http.get(page, follow_redirects=True).text for page in pages]
    everything = "".join(seen).replace(" ", "").replace(",", "")
    assert '"secret"' not in everything
    assert "".join(map(str, secret)) not in everything
    assert "9898989" not in everything
    assert '"pegs": [' not in json.dumps(cat.frames + spectator.frames)

    bob.send("resign", game=bob.game)
    assert spectator.expect_phase("over")["secret"] == secret


def test_whoever_cracks_it_is_shown_the_colours_in_every_tab_but_not_on_their_big_screen(cluster):
    code, (person, _), (ann, bob) = split_race(cluster.first, cluster.second)
    elsewhere, screen = person.connect(code, cluster.second), person.connect(code, query="?screen")
    bob.guess(1, [0] * 4)
    assert ann.guess(1, cluster.first.secret(code))["status"] == "won"
    for tab in (ann, elsewhere):
        assert tab.sync()["game"]["boards"][1]["rows"][0]["shown"] == [0] * 4

    bob.guess(2, [1] * 4)
    for tab, shown in ((ann, [1] * 4), (elsewhere, [1] * 4), (screen, None)):
        row = tab.expect("row", where=lambda message: message["row"] == 2)
        assert (row.get("shown"), row.get("pegs")) == (shown, None)
    assert screen.sync()["you"] == ann.seat
    assert not any(word in json.dumps(screen.frames) for word in ('"shown"', '"pegs": ['))
    assert '"shown"' not in json.dumps(bob.frames)


def test_two_tabs_and_a_resend_spend_one_row(server):
    code, (ann, _), (first, rival) = race(server, "Ann", "Bob")
    second = ann.connect(code)
    for tab in (first, second, first):
        tab.send("guess", game=first.game, row=1, pegs=MISS)
    assert first.answer(1) == first.answer(1) == second.answer(1)
    assert len(rival.sync()["game"]["boards"][0]["rows"]) == 1
    assert sum(frame["type"] == "row" for frame in rival.frames) == 1


MALFORMED = [
    "",
    "{",
    "null",
    "[]",
    '"guess"',
    "{}",
    b"\x00\xff",
    '{"type": "nope"}',
    '{"type": ["guess"]}',
    '{"type": "guess"}',
    '{"type": "guess", "game": 1, "row": true, "pegs": [0, 0, 0, 0]}',
    '{"type": "guess", "game": 1, "row": 1, "pegs": [true, 1.5, "red", NaN]}',
    '{"type": "resign", "game": 1e999}',
    '{"type": "resign", "game": ' + "9" * 5000 + "}",
    '{"type": "rename", "name": "\\ud800"}',
    '{"type": "react", "reaction": "free chat"}',
    '{"type": "configure", "level": "nightmare"}',
    '{"x": ' + "[" * 2000 + "]" * 2000 + ', "type": "ping"}',
    '{"type": "ping", "padding": "' + "x" * 9000 + '"}',
]


def test_anything_malformed_gets_a_code_and_the_socket_lives_on(server):
    _, _, (tab,) = race(server, "Ann")
    for frame in MALFORMED:
        tab.socket.send(frame)
        assert tab.receive()["code"] == "bad_message", frame[:60]
    tab.send("ping", padding="x" * 4096)
    assert tab.receive() == {"type": "pong"}
    assert tab.guess(1, MISS)["type"] == "row"


@pytest.mark.parametrize("code", ["22222222", "nonsense"])
def test_an_unknown_room_says_so_and_closes(server, code):
    tab = Person(server).connect(code)
    assert (tab.first["code"], tab.expect_close()) == ("no_such_room", 4404)


def test_logging_out_ends_that_sessions_sockets_and_no_others(server):
    laptop = Person(server, "Two Devices").sign_up()
    phone = Person(server, "Two Devices").log_in()
    code = laptop.create_room()
    on_laptop, on_phone = laptop.connect(code), phone.connect(code)
    laptop.post("/accounts/logout/")
    assert on_laptop.expect_close() == 4401
    on_phone.expect("state", where=lambda state: state["seats"][0]["online"])
    assert on_phone.sync()["you"] == on_laptop.seat


def test_a_removed_player_is_told_and_disconnected(server):
    _, _, (host, rude) = race(server, "Host", "Rude")
    host.send("remove", seat=rude.seat)
    assert (rude.expect("error")["code"], rude.expect_close()) == ("removed", 4403)


def test_a_spectator_who_joins_learns_their_seat(server):
    code, cat = Person(server, "Ann").create_room(), Person(server, "Cat")
    cat.create_room()
    tab = cat.connect(code)
    assert tab.seat is None
    cat.join(code)
    assert tab.expect("state")["you"] == tab.state["seats"][1]["id"]


def test_a_change_that_was_never_announced_is_pushed_as_a_state(server):
    code, _, (tab,) = race(server, "Ann")
    server.sql(f"UPDATE games_room SET version = version + 1, locked = true WHERE code = '{code}'")
    assert tab.expect("state", seconds=10)["room"]["locked"]


def test_a_time_limit_ends_the_game_for_those_connected(server):
    ann = Person(server, "Ann")
    tab = ann.connect(ann.create_room())
    tab.send("configure", time_limit=1)
    tab.send("start")
    assert tab.expect_phase("over")["ending"] == "time_limit"


def test_a_socket_that_is_ahead_of_a_restored_database_is_sent_away(server):
    code, _, (tab,) = race(server, "Ann")
    server.sql(f"UPDATE games_room SET version = version - 1 WHERE code = '{code}'")
    tab.send("sync")
    assert tab.expect_close() == 4503


def test_a_match_goes_on_across_a_crash_while_a_code_is_being_set(serve):
    server = serve()
    ann, bob = Person(server, "Ann"), Person(server, "Bob")
    code = ann.create_room("classic")
    host, rival = ann.connect(code), bob.join(code).connect(code)
    host.send("configure", secret_by="turns", rounds=1), host.send("start")
    host.send("set_secret", game=host.expect_phase("setting")["id"], pegs=[0, 0, 4, 2])
    rival.expect_phase("playing"), server.skip_countdown(code)
    rival.guess(1, [0, 0, 4, 2])
    host.expect_phase("over"), host.send("start"), rival.expect_phase("setting")

    server.stop(signal.SIGKILL), server.start()
    host, rival = ann.connect(code), bob.connect(code)
    rival.send("set_secret", game=rival.game, pegs=[1, 1, 1, 1])
    host.expect_phase("playing"), server.skip_countdown(code)
    host.guess(1, [0] * 4), host.guess(2, [1] * 4), host.expect_phase("over")
    assert host.state["match"] == {"round": 1, "rounds": 1, "over": True, "winners": [rival.seat]}
    assert [seat["points"] for seat in host.state["seats"]] == [9, 10]


def test_a_projector_without_a_session_comes_back_to_a_locked_room_and_a_stranger_is_kept_out(server):
    code, _, (host,) = race(server, "Teacher")
    projector, stranger = Person(server), Person(server)
    for spectator in (projector, stranger):
        spectator.http.get(f"/r/{code}/screen/")
    projector.connect(code, query="?screen").close()
    host.send("lock", locked=True), host.expect("room")
    assert projector.http.get(f"/r/{code}/screen/").status_code == 200
    assert projector.connect(code, query="?screen").first["type"] == "state"
    refused = stranger.connect(code)
    assert (refused.first["code"], refused.expect_close()) == ("room_locked", 4403)
