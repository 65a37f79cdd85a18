"""Regular players who use the pages, through the public interface alone, so that any release can be measured."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, permutations
from random import Random
from time import perf_counter, sleep

from games.rules import score
from tests.support.people import Person
from tests.support.waiting import wait_until

GROUP_SIZE = 5
EARLIER_GAMES = 6
PAGES_A_SECOND = 12
OLDEST_UNSCORED = """
    SELECT min(game.ended_at) FROM games_game game JOIN games_board board ON board.game_id = game.id
    WHERE game.ended_at IS NOT NULL AND row_count > 0 AND rows_without_luck IS NULL
"""


def regulars(server, count):
    """Accounts in groups, each with a Skill and a rival. The server's rate limits must be off."""
    people = [Person(server, f"Regular {number}").sign_up() for number in range(count)]
    for owner, *others in (people[first : first + GROUP_SIZE] for first in range(0, count, GROUP_SIZE)):
        link = owner.post("/groups/new/", title="Friends", level="easy").headers["location"]
        code = owner.create_room()
        for person in others:
            person.post(f"{link}join/"), person.join(code)
        tabs = [person.connect(code) for person in (owner, *others)]
        tabs[0].send("start")
        for tab in tabs:
            tab.expect_phase("playing")
        server.skip_countdown(code)
        for person, tab in zip((owner, *others), tabs, strict=True):
            person.group = link
            crack(tab)
        for tab in tabs:
            tab.close()
    for person in people * EARLIER_GAMES:
        tab = person.connect(person.play_solo())
        crack(tab), tab.close()
    wait_until_scored(server)
    return people


def crack(tab):
    """From the hints alone."""
    left = list(permutations(range(6), 4))
    for row in range(1, 11):
        answer = tab.guess(row, guess := left[0])
        if answer["exact"] == 4:
            return
        left = [code for code in left if score(code, guess) == (answer["exact"], answer["misplaced"])]


def wait_until_scored(server):
    wait_until(lambda: server.sql(OLDEST_UNSCORED) == [(None,)], seconds=120)


def visit(server, people):
    """Home, a group, the daily code played, its table, a leaderboard and You, with what those pages ask for."""
    results = {}
    for person in people:
        read(person, "/", person.group)
        code = person.play_solo(path="/daily/play/")
        read(person, f"/r/{code}/")
        tab = person.connect(code)
        crack(tab)
        results[person] = f"/games/{tab.expect_phase('over')['replay']}/standing/"
        read(person, results[person], f"/r/{code}/verdict/")
        tab.close()
    wait_until_scored(server)  # a result asks again once its Skill is ready
    for person in people:
        read(person, results[person], "/daily/easy/", "/leaderboards/easy/", f"/players/{person.name}/")


def read(person, *paths):
    for path in paths:
        person.http.get(path).raise_for_status()


def keep_reading(people, seconds):
    """At random moments, whether or not the page before has come."""
    pages = ("/", "{group}", "/daily/easy/", "/leaderboards/easy/", "/players/{name}/")
    asked = cycle((person, page.format(**vars(person))) for person in people for page in pages)
    begin, chance, reading = perf_counter(), Random(2), []
    with ThreadPoolExecutor(8) as threads:
        for moment in sorted(chance.uniform(0, seconds) for _ in range(PAGES_A_SECOND * seconds)):
            sleep(max(0, begin + moment - perf_counter()))
            reading.append(threads.submit(read, *next(asked)))
    for page in reading:
        page.result()
