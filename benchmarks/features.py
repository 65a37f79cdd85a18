"""What `benchmarks.pages` times besides the rankings. Each is a function that sets a request up and returns it."""

from functools import partial
from uuid import uuid4

from benchmarks.visits import crack
from tests.support.people import PASSWORD, Person, start_race
from tests.support.poller import Poller
from tests.support.waiting import wait_until

ADMIN_LISTS = ("account", "game", "player", "room", "group", "weekresult", "trophy", "namereport")


def other_features(server):
    owner, member, operator = (Person(server, name).log_in() for name in ("Old 0", "Old 1", "Operator"))
    friends, school = (f"/g/{code}/" for (code,) in server.sql("SELECT code FROM games_group ORDER BY id LIMIT 2"))
    room, game, seat = _play_a_race(server, owner, member)
    challenge = owner.post(f"{game}challenge/").headers["location"]
    owner.post(f"{game}review/{seat}/")
    pages = [
        *("/", "/daily/easy/", "/players/Old 0/", "/players/Old 0/?more", "/players/Old 0/?page=1", "/players/Old 1/"),
        *("/solo/", "/train/", "/train/step/", "/learn/", "/race-now/", "/race-now/crowds/", "/join/", "/rules/"),
        *("/groups/", "/groups/new/", "/challenges/", "/codes/new/", "/accounts/", "/privacy/", "/face/", "/healthz"),
    ]
    named = {
        "room": (room, "", "screen/", "qr.svg", "games/", "report/", "report.csv", "verdict/", "mentions/", "call/"),
        "game": (game, "", "standing/"),
        "challenge": (challenge, ""),
        "group": (friends, "", "weeks/", "weeks/?page=9", "table.json"),
        "class": (school, "", "pupils/", "cards/", "report/", "report/?page=3", "report.csv"),
    }
    requests = {f"A ten-year member's {path}": _get(owner, path) for path in pages}
    for name, (base, *paths) in named.items():
        requests |= {f"A {name}'s /{path}": _get(owner, base + path) for path in paths}
    requests["Their download"] = _get(owner, "/accounts/games.json")
    requests["A first visit"] = _get(Person(server), "/")
    requests["An invitation"] = _get(Person(server), room)
    requests["The admin"] = _get(operator, "/admin/")
    requests |= {f"The admin's {name} list": _get(operator, f"/admin/games/{name}/") for name in ADMIN_LISTS}
    requests["The admin's search for an account"] = _get(operator, "/admin/games/account/?q=p77")
    requests["The admin's search for games"] = _get(operator, "/admin/games/game/?q=p77")
    return requests | _forms(server, member, room, friends, challenge)


def _forms(server, member, room, friends, challenge):
    def by_a_newcomer(path, **fields):
        def prepare():
            person, name = Person(server), f"N{uuid4().hex[:8]}"
            person.http.get("/")
            return partial(person.post, path, **{"name": name, "username": name, "level": "easy", **fields})

        return prepare

    def log_in_with_games():
        guest = Person(server, "Guest")
        crack(tab := guest.connect(guest.play_solo())), tab.close()
        return partial(guest.post, "/accounts/login/", login="Old 2", password=PASSWORD)

    def erase():
        guest = Person(server, "Guest")
        crack(tab := guest.connect(guest.play_solo())), tab.close()
        [(player,)] = server.sql("SELECT max(id) FROM games_player WHERE name = 'Guest'")
        return partial(guest.post, "/privacy/erase/", guest=player)

    def poll():
        poller = Poller(member, room.split("/")[2])
        poller.ask()
        return partial(poller.post, '{"type": "sync"}')

    starts = ("/rooms/new/", "/play/", "/practice/", "/daily/play/", "/race-now/", "/puzzles/")
    return {f"Form {path}": by_a_newcomer(path) for path in starts} | {
        "Form: join a room": by_a_newcomer(f"{room}join/"),
        "Form: accept a challenge": by_a_newcomer(challenge),
        "Form: make a code": by_a_newcomer("/codes/new/", pegs="0123"),
        "Form: make a group": by_a_newcomer("/groups/new/", title="New"),
        "Form: Learn's first step": by_a_newcomer("/train/step/", seen="nothing_counted"),
        "Form: sign up": by_a_newcomer("/accounts/signup/", password1=PASSWORD),
        "Form: race in an old group": lambda: partial(member.post, f"{friends}race/"),
        "Form: log in, merging into ten years": log_in_with_games,
        "Form: erase a guest": erase,
        "A poller's state": poll,
    }


def _get(person, path):
    return lambda: partial(person.http.get, path)


def _play_a_race(server, *people):
    code = people[0].create_room()
    tabs = [person.join(code).connect(code) for person in people]
    start_race(server, *tabs)
    for tab in tabs:
        crack(tab)
    game = tabs[0].expect_phase("over")
    for tab in tabs:
        tab.close()
    wait_until(lambda: people[0].http.get(f"/games/{game['replay']}/standing/").json()["has_figures"])
    return f"/r/{code}/", f"/games/{game['replay']}/", tabs[0].seat
