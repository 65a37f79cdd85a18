"""No review contradicts itself or the rows that were played."""

import re
from itertools import permutations, product
from random import Random

import pytest

from frontend.display import review_words
from frontend.display.deductions import Known
from games.coach.lessons import implies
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
    assert not (row.verdict == "Excellent" and row.advice_title)
    assert not (row.verdict in ("Fair", "Weak") and ("well chosen" in row.remark or not row.advice_title))
    if not could_win and (is_last or len({score(code, guess) for code in before}) == 1):
        assert row.verdict == "Weak"
    assert not (could_win and row.verdict == "Weak")
    if row.advice_title:
        assert found.stronger != guess
        assert (row.advice_title == "A stronger test") == (found.stronger not in before)
        assert not is_last or found.stronger in before
    if row.clashes_with:
        number, would, had = map(int, re.findall(r"\d+", row.remark))
        which = 0 if "right slot" in row.remark else 1
        assert would == score(guess, history[number - 1][0])[which] != had == history[number - 1][1][which]
    for fact in found.facts:
        assert all(holds(fact, code) for code in fitting(level, [history[number - 1] for number in fact.rows]))
        assert not all(holds(fact, code) for code in before)
    assert not any(implies(level, *pair) for pair in permutations(found.facts, 2))
    assert sorted(found.facts, key=lambda fact: len(fact.rows)) == found.facts


@pytest.mark.parametrize(
    ("level", "slips"), list(product([EASY, Level(4, 4, 4, 4), Level(3, 4, 8, 1)], [0, 0.6])), ids=str
)
def test_careful_and_careless_games(level, slips):
    rng = Random(15)
    for _ in range(50):
        history = play(level, rng, slips)
        rows, summary = described(level, history)
        for row in rows:
            check_row(level, history, row)
        named = [rows[int(number) - 1] for number in re.findall(r"\d+", summary)]
        assert all(row.verdict in ("Fair", "Weak") for row in named)
        assert bool(named) == any(row.verdict in ("Fair", "Weak") for row in rows)
        assert "went against" not in summary or all(row.clashes_with for row in named)
        assert "Luck played little" not in summary or not any(row.luck_word for row in rows)
        assert "as strong as" not in summary or not any(row.advice_title for row in rows)


def test_a_game_whose_rows_all_fitted_is_not_told_to_make_them_fit():
    secret = (1, 4, 0, 2)
    rows, summary = described(
        EASY, [(read_pegs(row), score(secret, read_pegs(row))) for row in ("1024", "1240", "2041", "1402")]
    )
    assert "went against" not in summary
    assert (rows[-1].verdict, rows[-1].luck_word) == ("Cracked it!", "Lucky")
