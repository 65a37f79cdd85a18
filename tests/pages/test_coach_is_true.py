"""Every sentence of a proof, held against the board that is drawn beside it."""

import re
from collections import Counter
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string

from frontend.display import questions
from games.coach.examples import example_of
from games.coach.ladder import RUNGS, STAGES
from games.coach.proofs.steps import Form
from games.coach.questions import make_question
from games.rules import LEVELS
from games.rules.levels import PRESETS
from tests.support.claims import Screen, hint_of, pegs_in, rows_in, steps_in
from tests.support.tables import Table, client_of, guest

pytestmark = pytest.mark.django_db
WITH_REPEATS = {"pegs": 4, "colours": 5, "rows": 10, "max_repeats": 3}


def careless_row(level, earlier, chance):
    """Often a small change to the last, with repeated colours and empty slots."""
    row = (
        list(earlier[-1])
        if earlier and chance.random() < 0.7
        else [chance.randrange(level.colours) for _ in range(level.pegs)]
    )
    for slot in chance.sample(range(level.pegs), chance.choice([1, 1, 2])):
        row[slot] = None if chance.random() < 0.12 else chance.randrange(level.colours)
    return row if any(peg is not None for peg in row) else [0] * level.pegs


def review_of(table, player):
    return client_of(player).post(f"/games/{table.game.slug}/review/{table.seat(player).id}/", follow=True).text


def check_review(level, html):
    rows, seen = rows_in(html[html.index('id="walked"') : html.index('class="stepper"')]), Counter()
    for number, card in enumerate(html.split('<article class="stack reviewed-row"')[1:], start=1):
        screen = Screen(level, dict(list(rows.items())[:number]))
        for lesson in card.split("<details name=")[1:]:
            screen.check_fact(re.search('"claim">([^<]+)', lesson)[1])
            screen.check_proof(steps_in(lesson.split("</details>")[0]))
        for clash in re.findall(r"<p>(If [^<]+)</p>", card):
            screen.check_clash(clash)
        before, own = screen.fitting(list(rows)[: number - 1]), rows[str(number)][0]
        if counts := re.search(r"([\d,]+) → ([\d,]+) codes? left", card):
            assert [int(count.replace(",", "")) for count in counts.groups()] == [len(before), len(screen.codes)]
        assert ("could have been the code" in card) <= (own in before)
        assert ("Cannot be the code" in card or "This was a test" in card) == (own not in before)
        if offered := re.search(
            r'(?:Instead, you could have played|only code that fitted)</strong>.*?aria-label="([A-Z][a-z]+, [^"]+)',
            card,
            re.S,
        ):
            assert pegs_in(offered[1]) in before
        seen += screen.seen
    return seen


@pytest.mark.parametrize("way", [{"level": "easy"}, {"rules": WITH_REPEATS}], ids=["easy", "repeats"])
def test_reviews(clock, way):
    seen = Counter()
    for seed in range(14):
        chance, table, played = Random(seed), Table.race(clock, "Ann").start(**way), []
        [ann], level = table.players, table.game.rules
        while len(played) < 6 and table.board(ann).is_playing:
            played.append(careless_row(level, played, chance))
            table.guess(ann, played[-1])
        if table.board(ann).is_playing:
            table.resign(ann)
        seen += check_review(level, review_of(table, ann))
    assert len(seen) >= 15, seen


def test_only_the_surplus_of_a_repeated_colour_is_lit_and_named(clock):
    table = Table.race(clock, "Ann", "Bob").start(secret_by="host")
    ann, bob = table.players
    table.set_code(ann, [0, 3, 2, 5])
    table.guess(bob, [0, 0, 1, 1]), table.guess(bob, [0, 1, 2, 3]), table.resign(bob)
    html = review_of(table, bob)
    check_review(LEVELS["easy"], html)
    assert "Apart from" not in html


def test_a_rows_verdict_does_not_depend_on_later_rows(clock):
    verdicts = []
    for later in ([], [[0, 0, 0, 0]]):
        table = Table.race(clock, "Ann", "Bob").start(secret_by="host", level="intermediate")
        ann, bob = table.players
        table.set_code(ann, [7, 6, 5, 4, 3])
        for row in ([0, 0, 1, 2, 3], *([*row, 0] for row in later)):
            table.guess(bob, row)
        first_card = review_of(table.resign(bob), bob).split("<article")[1]
        verdicts.append(re.findall(r'class="tag[^"]*"\s*>([^<]+)', first_card))
    assert verdicts[0] == verdicts[1]
    assert "Cannot be the code" not in verdicts[0]


@pytest.mark.parametrize("difficulty", ["gentle", "tricky", "fiendish"])
def test_clues(clock, difficulty, monkeypatch):
    for seed in range(3):
        monkeypatch.setattr("games.services.coaching.randbits", lambda bits, seed=seed: seed)
        table = Table.entered(clock, ann := guest("Ann"), "/puzzles/", level="easy", difficulty=difficulty)
        given = table.state(ann)["game"]["boards"][0]["given"]
        rows = {
            chr(65 + number): (tuple(row["pegs"]), row["exact"], row["misplaced"]) for number, row in enumerate(given)
        }
        screen, told = Screen(LEVELS["easy"], rows), []
        while (
            fact := client_of(ann).post(f"/r/{table.code}/coach/", {"fact": 1, "told": " ".join(told)}).json()["fact"]
        ):
            screen.check_fact(fact["text"])
            screen.check_proof(
                [
                    (step, None)
                    for step in re.findall(r"(?:Suppose .*?|.*? So .*?)\.(?: |$)", fact["why"])
                    for step in [step.strip()]
                ]
            )
            assert {int(peg.split(".")[0]) for peg in fact["pegs"].split()} <= set(fact["rows"])
            told.append(fact["told"])
        assert told


def test_learns_examples():
    for form in Form:
        example = example_of(form)
        html = render_to_string("learn/explained.html", {"shown": questions.worked(example), "verdict": ""})
        screen = Screen(example.level, rows_in(html))
        screen.check_fact(unescape(re.search(r"<h2[^>]*>\s*([^<]+?)\s*</h2>", html)[1]))
        screen.check_proof(steps_in(html))


def test_learns_questions():
    seen = Counter()
    for rung in range(len(STAGES) * RUNGS):
        for seed in range(4 * (STAGES[rung // RUNGS].level in ("easy", "starter", "classic", "intermediate"))):
            question = make_question(rung, str(seed))
            wrong = next(colour for colour in question.colours if colour != question.fact.colour)
            html = render_to_string(
                "learn/explained.html", {"shown": questions.answered(question, wrong), "verdict": ""}
            )
            screen = Screen(question.level, rows_in(html))
            screen.check_fact(unescape(re.search(r"<h2[^>]*>\s*([^<]+?)\s*</h2>", html)[1]))
            screen.check_proof(steps_in(html))
            if fits_too := re.search(r'fits too: <span class="pegs" role="img" aria-label="([^"]+)', html):
                assert pegs_in(fits_too[1]) in screen.codes
            seen += screen.seen
    assert len(seen) >= 22, seen


def test_the_guided_game(client):
    level, refused = PRESETS["starter"], 0
    for seed in range(40):
        chance, rows = Random(seed), {}
        for _ in range(7):
            pegs = tuple(careless_row(level, [row[0] for row in rows.values()], chance))
            digits = {
                row: "".join("." if peg is None else str(peg) for peg in row)
                for row in (pegs, *(row[0] for row in rows.values()))
            }
            so_far = " ".join(f"{digits[row]}:{exact}{misplaced}" for row, exact, misplaced in rows.values())
            answer = client.post("/learn/row/", {"pegs": digits[pegs], "rows": so_far}).json()
            could_be = pegs in Screen(level, rows).codes
            if hint := answer["hint"]:
                rows[str(len(rows) + 1)] = (pegs, hint["exact"], hint["misplaced"])
            screen, refused = Screen(level, rows), refused + (not hint)
            assert bool(answer["flaw"]) != could_be
            if answer["flaw"].startswith("If"):
                assert answer["flaw"].startswith("If this") == (not hint)  # and then it is still being built
                screen.check_clash(answer["flaw"], pegs)
            assert all(hint_of(answer["suggestion"], row) == (e, m) for row, e, m in rows.values())
            if hint and hint["exact"] == level.pegs:
                break
    assert refused > 10
