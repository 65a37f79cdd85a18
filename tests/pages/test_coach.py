import pytest
from pytest_django.asserts import assertContains, assertRedirects

from games import limits
from games.coach.packing import tables_built
from games.models import Record, Review
from games.rules import score
from games.services import coaching
from games.store import cache
from games.workers import reviewer
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


def test_a_review_is_made_once_on_request_and_in_another_process(client, table, monkeypatch):
    ann, bob = table.start().players
    path = f"/games/{table.win(ann, 2).game.slug}/review/{table.seat(ann).id}/"
    assert client_of(ann).post(path).status_code == 404
    table.win(bob, 3)
    assertContains(client.get(path), "has not looked at this board yet")
    assert not Review.objects.exists()

    built_here = tables_built()
    assertRedirects(client.post(path), path)
    assert tables_built() == built_here
    monkeypatch.delattr(type(reviewer), "run")
    page = client.post(path, follow=True)
    assertContains(page, f"360 → {240 if 0 in table.secret else 120} codes left")
    assertContains(page, "It repeats a colour more often")
    assertContains(page, "Instead, you could have played")
    assertContains(page, "Red is in the code." if 0 in table.secret else "Red is not in the code.")
    assert [line.board.seat.name for line in page.context["chart"].lines] == ["Ann", "Bob"]


def test_a_full_queue_is_a_quick_refusal(client, clock, monkeypatch):
    table = Table.solo(clock, ann := guest("Ann")).win(ann)
    monkeypatch.setattr(limits, "COACH_QUEUE", 0)
    page = client.post(f"/games/{table.game.slug}/review/{table.room.owner.id}/")
    assertContains(page, "The coach is busy", status_code=429)


def test_practice_has_counts_and_hints_and_is_unranked(client, clock):
    ann = member("Ann")
    table, own = Table.solo(clock, ann, kind="practice"), client_of(ann)
    path = f"/r/{table.code}/coach/"
    assert own.post(path).json()["codes_left"] == 360
    assert client.post(path).status_code == 403
    table.guess(ann, [table.secret[0], None, None, None])
    assert own.post(path).json()["codes_left"] == 60
    while not table.game.is_over:
        answer, rows = own.post(path, {"suggest": "yes"}).json(), table.game.history_of(table.board(ann))
        pegs = tuple(answer["suggestion"])
        assert answer["could_win"] == (len(set(pegs)) == 4 and all(score(pegs, row) == hint for row, hint in rows))
        table.guess(ann, pegs)
    assert (table.board(ann).status, Record.objects.count()) == ("won", 0)


@pytest.mark.parametrize("kind", ["solo", "daily", "race"])
def test_the_coach_helps_in_no_other_game(clock, kind):
    ann = guest("Ann")
    table = Table.race(clock, ann).start() if kind == "race" else Table.solo(clock, ann, kind=kind)
    assert client_of(ann).post(f"/r/{table.code}/coach/", {"suggest": "yes"}).status_code == 403


def test_both_addresses_show_the_review_and_a_crowds_chart_costs_few_jobs(client, clock, monkeypatch):
    table = Table.race(clock, *(f"Pupil {number}" for number in range(12))).start()
    for player in table.players:
        table.win(player, 2)
    jobs = []
    monkeypatch.setattr(reviewer, "run", lambda asker, job, *arguments: jobs.append(job.__name__) or job(*arguments))
    client.post(f"/games/{table.game.slug}/review/{table.room.owner.id}/")
    assert jobs == ["review", *["count_down"] * coaching.RIVALS_IN_A_CHART]
    assertContains(client.get(f"/games/{table.game.slug}/"), "What you could know now")


def test_practice_gives_a_fact_with_its_rows_and_names_a_clash(clock):
    table = Table.solo(clock, ann := guest("Ann"), kind="practice")
    own, path, secret = client_of(ann), f"/r/{table.code}/coach/", table.secret
    assert own.post(path, {"fact": "yes"}).json()["fact"] is None
    table.guess(ann, [secret[0], None, None, None])
    fact = own.post(path, {"fact": "yes"}).json()["fact"]
    assert (fact["rows"], fact["colour"], fact["look"]) == ([1], secret[0], "Look at row 1. What does it prove?")
    clashes = [own.post(path, {"check": "".join(map(str, pegs))}).json()["clash"] for pegs in (secret, secret[::-1])]
    assert clashes == [None, "If this were the code, row 1 would have had 0 in the right slot, not 1."]
    assert own.post(path, {"check": "9999"}).json()["error"]


def test_trying_again_starts_from_the_rows_before_and_replaces_the_last_try(client, clock):
    table = Table.solo(clock, ann := guest("Ann"))
    table.guess(ann, [0, 1, None, 2]), table.guess(ann, [3, 3, 4, 4]), table.win(ann)
    path = f"/games/{table.game.slug}/review/{table.room.owner.id}/retry/"
    for row in (3, 2):
        room = cache.read_room(client.post(f"{path}{row}/").url.split("/")[2])
        [board] = room.running_game.boards.values()
        assert room.game.history_of(board) == table.game.history_of(table.board(ann))[: row - 1]
        assert (room.format.coached, room.format.ranked, board.row_count) == (True, False, 0)
    assert [client.post(f"{path}{row}/").status_code for row in (0, 4)] == [404, 404]


def test_todays_daily_code_cannot_be_tried_again_even_by_its_winner(clock):
    table = Table.solo(clock, ann := guest("Ann"), kind="daily").win(ann, 2)
    path = f"/games/{table.game.slug}/review/{table.room.owner.id}/"
    assert b"Try again from here" not in client_of(ann).post(path, follow=True).content
    assert client_of(ann).post(f"{path}retry/2/").status_code == 404


@pytest.mark.parametrize(
    "level", [{"level": "easy"}, {"level": "custom", "pegs": 3, "colours": 2, "rows": 4, "max_repeats": 2}]
)
def test_a_puzzle_is_dealt_with_one_code_left(client, level):
    link = client.post("/puzzles/", {**level, "difficulty": "Fiendish"}).url
    assert client.post(f"{link}coach/").json()["codes_left"] == 1
    assertContains(client.post("/puzzles/", {**level, "difficulty": "x"}), "Select a valid choice", status_code=400)


def test_trying_again_stops_at_the_limit_of_free_rows(clock, monkeypatch):
    monkeypatch.setattr(limits, "FREE_ROWS", 2)
    ann = member("Ann")
    for rows, status in ((3, 302), (4, 404)):
        table = Table.solo(clock, ann).win(ann, rows)
        assert (
            client_of(ann).post(f"/games/{table.game.slug}/review/{table.seat(ann).id}/retry/2/").status_code == status
        )


def test_an_open_puzzle_is_carried_on(clock):
    ann = guest("Ann")
    puzzle = Table.entered(clock, ann, "/puzzles/", level="easy")
    puzzle.guess(ann, puzzle.miss)
    again = Table.entered(clock, ann, "/puzzles/", level="easy", difficulty="fiendish")
    assert (again.code, again.game.number, again.board(ann).row_count) == (puzzle.code, 1, 1)


def test_trying_again_from_another_row_discards_no_open_try(clock):
    ann = guest("Ann")
    table = Table.solo(clock, ann).win(ann, 4)
    path = f"/games/{table.game.slug}/review/{table.seat(ann).id}/retry/"
    first, second, same = (Table.entered(clock, ann, f"{path}{row}/") for row in (2, 3, 2))
    assert (first.game.is_over, second.game.is_over, same.game) == (False, False, first.game)
