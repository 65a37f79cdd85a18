import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.coach.path import RUNGS
from games.models import Player, Review, Training
from games.queries.training import Slip, next_question
from games.services import scoring
from games.services.merging import merge_guest
from tests.support.groups import enter, make_class
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


def answer(client, player, *, rightly=True):
    training = Training.objects.get(player=player)
    question = next_question(training)
    if isinstance(question, Slip):
        choice = question.answers[0]
    else:
        choice = question.fact.colour if rightly else next(iter(question.counter_examples))
    return client.post("/train/", {"number": training.answered, "choice": choice}, follow=True)


def test_a_stage_is_an_example_then_questions_then_a_puzzle(client, clock):
    assertContains(client.get("/train/"), "see how it is done")
    assert not Player.objects.exists()
    client.post("/train/", {"phase": "example"})
    player = Player.objects.get()
    wrong = answer(client, player, rightly=False)
    (
        assertContains(wrong, "Not quite."),
        assertContains(wrong, 'class="proof"'),
        assertContains(wrong, "this code fits too"),
    )
    assertContains(wrong, 'name="number" value="1"')
    client.post("/train/", {"number": 0, "choice": 0})  # sent twice
    for _ in range(RUNGS):
        page = answer(client, player)
    assertContains(page, "Right!"), assertContains(page, "Now a whole puzzle")
    assertNotContains(client.post("/train/", {"phase": "puzzle"}, follow=True), "Right slots")
    answer(client, player)

    puzzle = Table.entered(clock, player, "/puzzles/", level="starter", difficulty="gentle").win(player)
    assert "/train/" in client.get(f"/games/{puzzle.game.slug}/standing/").json()["html"]
    for _ in range(2):
        assertContains(client.post("/train/", {"phase": "puzzle"}, follow=True), "Right slots")
    merge_guest(player, ann := member("Ann"))
    assertContains(client_of(ann).get("/players/Ann/"), "Stages done: 1 of 9")
    assert Training.objects.values_list("player", "answered", "right").get() == (ann.pk, RUNGS + 2, RUNGS + 1)


def test_a_row_of_ones_own_that_went_against_a_hint_comes_back_once(clock):
    ann = guest("Ann")
    table = Table.solo(clock, ann)
    first, second, third, fourth = table.secret
    for row in ([second, first, third, fourth], [first, None, None, None], [second, first, third, fourth]):
        table.guess(ann, row)
    table.win(ann), scoring.score_all()
    Training.objects.create(player=ann, phase="questions", answered=3)
    assertContains(client_of(ann).get("/train/"), "in one of your games")
    assertContains(answer(client_of(ann), ann), "row 1 would have had 4 in the right slot, not 2")
    Training.objects.update(answered=7)
    assertNotContains(client_of(ann).get("/train/"), "in one of your games")


def test_an_address_shows_no_answer_before_its_question_is_answered(clock):
    Training.objects.create(player=(ann := guest("Ann")), phase="questions", stage=9, rung=53)
    assertNotContains(client_of(ann).get("/train/?number=0&choice=0&rung=53"), 'class="proof"')
    assertContains(answer(client_of(ann), ann), 'name="number" value="1"')


def test_a_teacher_sees_how_far_a_pupil_has_trained(clock):
    group, [aina] = make_class(teacher := member("Marta"), "Aina")
    tablet = enter(aina)
    tablet.post("/train/", {"phase": "example"}), answer(tablet, aina.player)
    assertContains(client_of(teacher).get(f"/g/{group.code}/report/"), "1 of 1 right")


def test_a_puzzles_clues_go_all_the_way_and_its_review_has_them(clock):
    ann = guest("Ann")
    puzzle, told, texts = (
        Table.entered(clock, ann, "/puzzles/", level="easy", difficulty="tricky"),
        "at:9:9 nonsense",
        [],
    )
    assert puzzle.state(ann)["game"]["difficulty"] == "tricky"
    while fact := client_of(ann).post(f"/r/{puzzle.code}/coach/", {"fact": "yes", "told": told}).json()["fact"]:
        told += f" {fact['told']}"
        texts.append(fact["text"])
    assert {(int(slot), int(colour)) for colour, slot in re.findall(r" at:(\d):(\d)", told)} == set(
        enumerate(puzzle.secret)
    )
    page = client_of(ann).post(f"/games/{puzzle.win(ann).game.slug}/review/{puzzle.seat(ann).id}/", follow=True)
    assert [lesson.text for lesson in page.context["rows"][0].opening] == texts


def test_a_slow_review_shows_its_first_rows_first(clock):
    table = Table.solo(clock, ann := guest("Ann"), "intermediate").win(ann, 5)
    path = f"/games/{table.game.slug}/review/{table.seat(ann).id}/"
    first = client_of(ann).post(f"{path}?first", follow=True).context["rows"]
    assert (len(first), Review.objects.get().is_whole) == (2, False)
    whole = client_of(ann).post(path, follow=True).context["rows"]
    assert (len(whole), whole[:2]) == (5, first)
    assert len(client_of(ann).post(f"{path}?first", follow=True).context["rows"]) == 5
