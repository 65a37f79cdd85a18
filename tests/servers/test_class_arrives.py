from concurrent.futures import ThreadPoolExecutor

from tests.support.people import Person
from tests.support.poller import Poller


def begin_a_lesson(server, teacher, connect):
    """Returns the class's link, the projector, and what `connect` gave for each pupil."""
    link = teacher.post("/groups/new/", title="4B", level="easy", kind="class").headers["location"]
    teacher.post(f"{link}pupils/", names="\n".join(f"Kid {number}" for number in range(30)))
    room = teacher.post(f"{link}race/").headers["location"]
    projector = teacher.connect(room.split("/")[2])

    def come_in(pupil):
        tablet = Person(server)
        tablet.http.get(link)
        assert tablet.post(f"{link}enter/", pupil=pupil["id"], key=pupil["key"]).headers["location"] == room
        return connect(tablet, room.split("/")[2])

    with ThreadPoolExecutor(30) as tablets:
        return link, projector, list(tablets.map(come_in, teacher.http.get(f"{link}pupils.json").json()["pupils"]))


def test_thirty_pupils_come_in_at_once_from_one_address(server):
    teacher = Person(server, "Teacher of thirty").sign_up()
    link, projector, tabs = begin_a_lesson(server, teacher, Person.connect)
    assert len({tab.seat for tab in tabs}) == sum(seat["online"] for seat in projector.sync()["seats"]) - 1 == 30
    teacher.post(f"{link}delete/", title="4B")
    assert {tab.expect_close() for tab in (projector, *tabs)} == {4404}


def test_thirty_pupils_come_in_at_once_without_sockets(server):
    teacher = Person(server, "Polling teacher").sign_up()
    _, projector, states = begin_a_lesson(server, teacher, lambda tablet, code: Poller(tablet, code).ask()[0])
    online = sum(seat["online"] for seat in projector.sync()["seats"])
    assert len({state["you"] for state in states}) == online - 1 == 30
    projector.close()
