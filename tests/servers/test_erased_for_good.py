import os
import time

from tests.support.people import Person
from tests.support.server import PROBED
from tests.support.waiting import wait_until


def make_class(server, names):
    teacher = Person(server, "Marta").sign_up()
    link = teacher.post("/groups/new/", title="4B", level="easy", kind="class").headers["location"]
    teacher.post(f"{link}pupils/", names="\n".join(names))
    return teacher, link, teacher.http.get(f"{link}pupils.json").json()["pupils"]


def sit_down(server, link, pupil):
    tablet = Person(server)
    tablet.post(f"{link}enter/", pupil=pupil["id"], key=pupil["key"])
    return tablet.connect(tablet.post(f"{link}race/").headers["location"].split("/")[2])


def test_an_erased_pupils_name_leaves_the_data_folder_within_seconds(serve):
    server = serve()
    teacher, link, pupils = make_class(server, ["Aina Zubizarreta", "Biel Soler"])
    tab = sit_down(server, link, pupils[0])

    def is_on_disk(name):
        return any(name in path.read_bytes() for path in (server.folder / "data").glob("codebreaker.sqlite3*"))

    assert is_on_disk(b"Zubizarreta")
    teacher.post(f"{link}members/{pupils[0]['id']}/", action="remove")
    wait_until(lambda: not is_on_disk(b"Zubizarreta"))
    assert (is_on_disk(b"Soler"), tab.expect_close()) == (True, 4401)


def test_the_copy_made_before_an_upgrade_expires(serve, tmp_path):
    backups = tmp_path / "data" / "backups"
    backups.mkdir(parents=True)
    for name, days in (("before-0009.sqlite3", 15), ("before-0019.sqlite3", 13), ("mine.sqlite3", 15)):
        (backups / name).touch()
        os.utime(backups / name, (time.time() - days * 24 * 3600,) * 2)
    server = serve()
    wait_until(lambda: not (backups / "before-0009.sqlite3").exists())
    assert sorted(path.name for path in backups.iterdir()) == ["before-0019.sqlite3", "mine.sqlite3"]
    assert "deleted after 14 days" in Person(server).http.get("/privacy/").text


def test_the_server_closes_an_idle_pupils_socket(serve):
    server = serve(command=PROBED)
    _, link, [aina] = make_class(server, ["Aina"])
    tab = sit_down(server, link, aina)
    server.probe("import datetime, games.limits; games.limits.PUPIL_IDLE = datetime.timedelta(); result = 1")
    assert (tab.expect_close(), tab.frames[-1]["code"]) == (4401, "signed_out")
