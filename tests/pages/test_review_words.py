"""No review contradicts itself or the rows that were played."""

import os
import re
from functools import cache
from html.parser import HTMLParser
from itertools import product
from random import Random

import pytest
from django.template.loader import render_to_string

from frontend.display import review_words
from frontend.display.deductions import Known
from frontend.templatetags.game import pegs
from games.coach import suggest
from games.coach.review import review
from games.rules import LEVELS, Level, read_pegs, score
from tests.coach.test_deducing import fitting, holds, secrets_of

EASY = LEVELS["easy"]


def described(level, history):
    known = Known(level, history, 0)
    rows = review_words.describe(known, review(level, history))
    return rows, review_words.summary(known, rows)


def play(level, rng, slips):
    secret, history = rng.choice(secrets_of(level)), []
    while len(history) < level.rows and not (history and history[-1][0] == secret):
        guess = rng.choice(fitting(level, history))
        if rng.random() < slips:
            guess = rng.choice([rng.choice(secrets_of(level)), tuple(rng.choices(range(level.colours), k=level.pegs))])
            guess = (*guess[:-1], None) if rng.random() < 0.2 and len(history) + 1 < level.rows else guess
        history.append((guess, score(secret, guess)))
    return history


def check_row(level, history, row):
    earlier, (guess, hint) = history[: row.number - 1], history[row.number - 1]
    before, after, found = fitting(level, earlier), fitting(level, history[: row.number]), row.review
    could_win, is_last = guess in before, row.number == level.rows
    assert (found.before, found.after, found.flaw is None) == (len(before), len(after), could_win)
    assert row.cracked == (row.verdict == "Cracked it!") == (hint.exact == level.pegs)
    assert ("could have been the code" in row.remark) == (could_win and not row.cracked and row.number > 1)
    assert not (row.cracked and (row.advice_title or row.luck_word == "Unlucky"))
    assert bool(row.advice_title) == (row.verdict not in ("Excellent", "Cracked it!"))
    if not could_win and (is_last or len({score(code, guess) for code in before}) == 1):
        assert row.verdict == "Cannot be the code"
    if row.verdict == "Cannot be the code":
        assert (could_win, found.stronger in before) == (False, True)
    if row.advice_title:
        assert found.stronger != guess
        assert (row.advice_title == "A stronger test") == (found.stronger not in before)
        assert not is_last or found.stronger in before
    if "would have had" in row.remark:
        supposed, number, would, had = map(int, re.findall(r"\d+", row.remark))
        assert supposed == row.number
        which = 0 if "right slot" in row.remark else 1
        assert would == score(guess, history[number - 1][0])[which] != had == history[number - 1][1][which]
    for proof in found.lessons:
        assert all(holds(fact, code) for fact in proof.facts for code in after)
        assert not all(holds(fact, code) for fact in proof.facts for code in before)


class Uncovered(HTMLParser):
    """The rows of pegs that a page shows while its code is covered."""

    def __init__(self, page):
        super().__init__()
        self.open, self.rows = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.open.append(dict(attributes).get("class", ""))
        if self.open[-1] == "pegs" and not any("gives-it-away" in classes for classes in self.open):
            self.rows.append(dict(attributes)["aria-label"])

    def handle_endtag(self, tag):
        self.open.pop()


def check_code_is_covered(level, rows, secret):
    context = {"game": {"rules": level}, "replay": {"secret": secret}}
    [code] = Uncovered(pegs(secret)).rows
    for row in rows:
        assert code not in Uncovered(render_to_string("game/row.html", context | {"row": row})).rows


def check_review(level, history):
    rows, summary = described(level, history)
    told = []
    for secret in fitting(level, history)[:3]:  # after a lost game, any of them may be it
        check_code_is_covered(level, rows, secret)
    for row in rows:
        check_row(level, history, row)
        for proof in row.review.lessons:
            assert set(proof.facts).isdisjoint(told)
            assert {fact for step in proof.steps for fact in step.premises} <= {
                *told,
                *(fact for step in proof.steps for fact in step.facts),
            }
            told += proof.facts
    named = [rows[int(number) - 1] for number in re.findall(r"\d+", summary)]
    faulted = [row for row in rows if row.verdict == "Cannot be the code"]
    assert named == (faulted or [row for row in rows if row.verdict == "Could tell more"])
    assert ("fits every hint before" in summary) == bool(faulted)
    if faulted:
        assert not any("test" in row.remark + row.advice_title for row in rows[faulted[0].number - 1 :])
    assert "Luck played little" not in summary or not any(row.luck_word for row in rows)
    assert "as strong as" not in summary or not any(row.advice_title for row in rows)
    return bool(faulted), any("test" in row.remark + row.advice_title for row in rows)


# Set it to 300 to go through thousands of games.
GAMES = int(os.environ.get("GAMES_REVIEWED", 25))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "slips"), list(product([EASY, Level(4, 4, 4, 4), Level(3, 4, 8, 1)], [0, 0.15, 0.6])), ids=str
)
def test_careful_and_careless_games(level, slips):
    rng = Random(15)
    faults = [check_review(level, play(level, rng, slips))[0] for _ in range(GAMES)]
    assert any(faults) == bool(slips)


def test_the_coachs_own_tests_are_hardly_ever_faulted():
    choose, found = cache(suggest), []
    for secret in Random(1).sample(secrets_of(EASY), GAMES):
        history = ()
        while not history or history[-1][0] != secret:
            history = (*history, (choose(EASY, history), score(secret, choose(EASY, history))))
        found.append(check_review(EASY, history))
    assert sum(faulted for faulted, _ in found) <= GAMES / 50
    assert any(tests for _, tests in found)


def test_a_row_that_goes_against_a_hint_is_answered_with_one_that_fits():
    history = [(read_pegs(row), score((2, 0, 1, 3), read_pegs(row))) for row in ("2530", "5032", "4502", "0231")]
    assert check_review(EASY, history) == (True, False)


def test_a_game_whose_rows_all_fitted_is_not_told_to_make_them_fit():
    secret = (1, 4, 0, 2)
    rows, summary = described(
        EASY, [(read_pegs(row), score(secret, read_pegs(row))) for row in ("1024", "1240", "2041", "1402")]
    )
    assert "could not be the code" not in summary
    assert (rows[-1].verdict, rows[-1].luck_word) == ("Cracked it!", "Lucky")
