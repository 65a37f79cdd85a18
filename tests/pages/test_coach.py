from threading import BoundedSemaphore

import pytest
from pytest_django.asserts import assertContains, assertRedirects

from games.coach.packing import tables_built
from games.models import Record, Review
from games.rules import score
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
    assertContains(page, "The best guess")
    assert [line.board.seat.name for line in page.context["chart"].lines] == ["Ann", "Bob"]


def test_a_full_queue_is_a_quick_refusal(client, clock, monkeypatch):
    table = Table.solo(clock, ann := guest("Ann")).win(ann)
    monkeypatch.setattr(reviewer, "_places", BoundedSemaphore(0))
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
