"""People who arrive together, through different processes, end up in one room."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.people import Person


def test_strangers_and_then_rivals_meet(cluster):
    people = [Person(server, f"P{number}") for number, server in enumerate(cluster[:2] * 4)]
    for person in people:
        person.play_solo()
    with ThreadPoolExecutor(len(people)) as pool:
        [code] = set(pool.map(lambda person: person.play_solo("hard", "/race-now/"), people))
        tabs = [person.connect(code) for person in people]
        cluster.first.skip_countdown(code)
        for tab in tabs:
            tab.send("resign", game=tab.game)
        assert len(tabs[0].expect_phase("over")["boards"]) == 8

        ids = dict(cluster.first.sql("SELECT name, id FROM games_player"))
        asked = [(people[0], ids["P1"]), (people[1], ids["P0"])]
        rooms = pool.map(lambda pair: pair[0].post(f"/rivals/{pair[1]}/rematch/").headers["location"], asked)
        assert len(set(rooms)) == 1
