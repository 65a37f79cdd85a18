"""Two processes that cannot hear each other, so each holds a room that the other has changed."""

import pytest

from tests.support.people import Person, split_race, split_room
from tests.support.programs import Redis
from tests.support.server import Server

MISS = [0] * 4


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def deaf(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("deaf"), {}
    if request.param == "postgresql":
        settings["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    with (
        Redis() as one,
        Redis() as another,
        Server(folder, REDIS_URL=one.url, **settings) as first,
        Server(folder, REDIS_URL=another.url, **settings) as second,
    ):
        yield first, second


def test_a_row_is_honoured_at_once(deaf):
    code, (ann, _), (here, _) = split_race(*deaf)
    there = ann.connect(code, deaf[1])
    for row in range(1, 7):
        playing, other = (here, there) if row % 2 else (there, here)
        assert playing.guess(row, [row % 6] * 4)["type"] == "row"
        other.send("guess", game=here.game, row=row, pegs=[0, 1, 2, None])
        assert other.expect("error")["code"] == "wrong_row"


def test_a_start_is_honoured_at_once(deaf):
    code, (ann, _), (here, bob) = split_room(*deaf)
    there = ann.connect(code, deaf[1])
    here.send("start")
    game = here.expect_phase("playing")["id"]
    there.send("configure", level="hard")
    assert there.expect("error")["code"] == "game_running"
    bob.send("resign", game=game)
    assert bob.sync()["game"]["boards"][1]["status"] == "resigned"
    assert not any(frame["type"] == "error" for frame in bob.frames)


def test_a_removal_is_honoured_at_once(deaf):
    code, (_, bob), (host, rude) = split_race(*deaf)
    host.send("remove", seat=rude.seat)
    host.expect("state")
    rude.send("guess", game=rude.game, row=1, pegs=MISS)
    assert rude.expect("error", "row")["code"] in ("board_finished", "removed")
    assert bob.connect(code).first["code"] == "removed"


def test_a_rename_is_honoured_at_once(deaf):
    code, (ann, _), (_, bob) = split_room(*deaf)
    ann.post("/accounts/", username="Renamed")
    assert "Renamed invites you" in Person(deaf[1]).http.get(f"/r/{code}/").text
    assert bob.sync()["seats"][0]["name"] == "Renamed"


def test_no_refusal_comes_from_stale_memory(deaf):
    code, _, (ann, bob) = split_room(*deaf)
    ann.send("lock", locked=True)
    assert ann.sync()["room"]["locked"]
    assert bob.sync()["room"]["locked"]
    ann.send("hand_over", seat=bob.seat)
    assert ann.sync()["room"]["host"] == bob.seat
    bob.send("lock", locked=False)
    assert not bob.sync()["room"]["locked"]
    assert not any(frame["type"] == "error" for frame in bob.frames)
    Person(deaf[0], "Late").join(code)
