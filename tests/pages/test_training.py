import re
from random import Random

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.coach.examples import example_of
from games.coach.ladder import FORMS, first_step_of
from games.coach.lessons import next_clue
from games.coach.proofs.steps import Form
from games.models import Player, Review, Training
from games.queries.training import Slip, next_question
from games.rules import write_pegs
from games.services import scoring
from games.services.merging import merge_guest
from tests.support.groups import enter, make_class
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db


EVERY_FORM = tuple(FORMS)
FIRST_PUZZLE = first_step_of(4) - 1


def answer(client, player, *, rightly=True):
    training = Training.objects.get(player=player)
    question = next_question(training)
    if isinstance(question, Slip):
        choice = question.answers[0]
    else:
        choice = question.fact.colour if rightly else next(iter(question.counter_examples))
    return client.post("/train/step/", {"number": training.answered, "choice": choice}, follow=True)


def next_puzzle(clock, player, **fields):
    return Table.entered(clock, player, "/train/puzzle/", **fields)


def ask_coach(puzzle, player, **question):
    return client_of(player).post(f"/r/{puzzle.code}/coach/", question).json()


def ending_of(puzzle, player):
    return client_of(player).get(f"/games/{puzzle.game.slug}/standing/").json()["html"]


def test_a_step_is_an_example_and_then_a_question(client, clock):
    assertContains(client.get("/train/"), "Step 1")
    assertContains(client.get("/train/step/"), "See how it is done")
    assert not Player.objects.exists()
    page = client.post("/train/step/", {"seen": "nothing_counted"}, follow=True)
    while "example" in page.context:
        page = client.post("/train/step/", {"seen": page.context["form_shown"]}, follow=True)
    player = Player.objects.get()
    wrong = answer(client, player, rightly=False)
    for text in ("Not quite.", 'class="proof"', "this code fits too"):
        assertContains(wrong, text)
    client.post("/train/step/", {"number": 0, "choice": 0})  # sent twice
    Training.objects.update(shown=EVERY_FORM)
    assertContains(answer(client, player), "Step 2 · Nothing counted")
    merge_guest(player, ann := member("Ann"))
    assertContains(client_of(ann).get("/solo/"), "Step 2")
    assert Training.objects.values_list("player", "answered", "right").get() == (ann.pk, 2, 1)


def test_a_beginner_never_meets_a_form_that_has_not_been_shown(clock):
    client, chance, shown, puzzles = client_of(ann := guest("Ann")), Random(3), set(), 0
    while (page := client.get("/train/step/").context)["training"].step < first_step_of(6):
        if "example" in page:
            example = example_of(page["form_shown"])
            shown.add(page["form_shown"])
            assert page["form_shown"] in {step.form for step in example.proof.steps} <= shown
            client.post("/train/step/", {"seen": page["form_shown"]})
        elif page["question"]:
            assert next_question(page["training"]).forms <= shown
            answer(client, ann, rightly=chance.random() < 0.9)
        else:
            puzzle, told, puzzles = next_puzzle(clock, ann), [], puzzles + 1
            while clue := next_clue(puzzle.game.rules, puzzle.game.history_of(puzzle.board(ann)), told):
                assert {step.form for step in clue.steps} <= shown
                told += clue.facts
            puzzle.win(ann)
    assert (shown, puzzles) == (set(Form), 3)


@pytest.mark.parametrize("help_taken", ["a clue", "a suggestion", "a warning", "a wrong answer"])
def test_a_puzzle_is_solved_only_by_a_right_first_answer_with_no_clue(clock, help_taken):
    Training.objects.create(player=(ann := guest("Ann")), step=FIRST_PUZZLE, shown=EVERY_FORM)
    puzzle = next_puzzle(clock, ann)
    match help_taken:
        case "a clue":
            ask_coach(puzzle, ann, fact="yes")
        case "a suggestion":
            ask_coach(puzzle, ann, suggest="yes")
        case "a warning":
            assert ask_coach(puzzle, ann, check=write_pegs(puzzle.secret[::-1]))["clash"]
        case _:
            puzzle.guess(ann, puzzle.miss)
    puzzle.guess(ann, puzzle.secret)
    assert "You finished it." in ending_of(puzzle, ann)
    assertContains(client_of(ann).get("/train/"), f"4 right answers to reach step {FIRST_PUZZLE + 1}")

    for _ in range(3):
        answer(client_of(ann), ann)
    puzzle = next_puzzle(clock, ann)
    ask_coach(puzzle, ann), ask_coach(puzzle, ann, check=write_pegs(puzzle.secret))
    puzzle.guess(ann, puzzle.secret)
    assert "Solved!" in ending_of(puzzle, ann)
    assert Training.objects.get().place == (FIRST_PUZZLE + 1, 0)


def test_an_expert_jumps_ahead_by_solving_three_puzzles(clock):
    ann = guest("Ann")
    own_choice = Table.entered(clock, ann, "/puzzles/", level="easy", difficulty="gentle")
    assert next_puzzle(clock, ann, jump_to=5).win(ann).game.difficulty == "tricky"
    own_choice.win(ann), next_puzzle(clock, ann).win(ann, 2), next_puzzle(clock, ann, jump_to=5).win(ann)
    assertContains(client_of(ann).get("/train/"), "Puzzles solved: 2 of 3")
    next_puzzle(clock, ann).win(ann)
    assert Training.objects.values_list("step", "jump_to").get() == (first_step_of(5), None)
    assert client_of(ann).get("/train/step/").context["form_shown"] == Form.SUPPOSE

    for stage in (5, 2, 9, -1, 10**20):
        assert client_of(ann).post("/train/puzzle/", {"jump_to": stage}).url == "/train/step/"
    next_puzzle(clock, ann, jump_to=6)
    assertContains(client_of(ann).post("/train/stay/", follow=True), f"Step {first_step_of(5)}")


def test_practice_and_a_puzzle_of_ones_own_begin_on_the_ladders_page(client):
    page = client.get("/train/")
    assertContains(page, 'action="/practice/"'), assertContains(page, 'formaction="/puzzles/"', count=3)
    refused = client.post("/practice/", {"level": "custom", "pegs": 9})
    assertContains(refused, 'class="error"', status_code=400), assertContains(refused, "Step 1", status_code=400)


def test_a_row_of_ones_own_that_went_against_a_hint_comes_back_once(clock):
    ann = guest("Ann")
    table = Table.solo(clock, ann)
    first, second, third, fourth = table.secret
    for row in ([second, first, third, fourth], [first, None, None, None], [second, first, third, fourth]):
        table.guess(ann, row)
    table.win(ann), scoring.score_all()
    Training.objects.create(player=ann, shown=EVERY_FORM, answered=3)
    assertContains(client_of(ann).get("/train/step/"), "in one of your games")
    assertContains(answer(client_of(ann), ann), "row 1 would have had 4 in the right slot, not 2")
    Training.objects.update(answered=7)
    assertNotContains(client_of(ann).get("/train/step/"), "in one of your games")


def test_an_address_shows_no_answer_before_its_question_is_answered(clock):
    Training.objects.create(player=(ann := guest("Ann")), shown=EVERY_FORM, step=65)
    assertNotContains(client_of(ann).get("/train/step/?number=0&choice=0&rung=53"), 'class="proof"')
    assertContains(answer(client_of(ann), ann), 'name="number" value="1"')


def test_a_teacher_sees_how_far_a_pupil_has_trained(clock):
    group, [aina] = make_class(teacher := member("Marta"), "Aina")
    tablet = enter(aina)
    Training.objects.create(player=aina.player, shown=EVERY_FORM), answer(tablet, aina.player)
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
