import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random

import pytest

from games.rules import LEVELS, Level, draw_secret
from tests.support.environment import PROJECT


def test_the_four_levels():
    assert {key: (v.pegs, v.colours, v.rows, v.max_repeats, v.secret_count) for key, v in LEVELS.items()} == {
        "easy": (4, 6, 10, 1, 360),
        "intermediate": (5, 8, 10, 1, 6_720),
        "hard": (6, 9, 20, 2, 430_920),
        "extreme": (7, 10, 30, 3, 9_727_200),
    }


@pytest.mark.parametrize("level", [LEVELS["easy"], LEVELS["intermediate"], LEVELS["hard"], Level(4, 6, 10, 4)])
def test_the_count_is_of_the_codes_admitted(level):
    assert sum(map(level.admits, product(range(level.colours), repeat=level.pegs))) == level.secret_count


@pytest.mark.parametrize("level", LEVELS.values())
def test_secrets_are_legal_and_follow_a_given_source(level):
    for secret in (draw_secret(level) for _ in range(200)):
        assert len(secret) == level.pegs
        assert set(secret) <= set(range(level.colours))
        assert max(Counter(secret).values()) <= level.max_repeats
    assert draw_secret(level, Random(1)) == draw_secret(level, Random(1))


def chi_square_on_hard(draw):
    """By which slots share a colour, which is where a careless draw is biased. There are 76 patterns."""

    def pattern(code):
        return tuple(map(code.index, code))

    secrets_with = {6: 60_480, 5: 15_120, 4: 3_024, 3: 504}  # per pattern, by number of colours
    rng, draws = Random(7), 40_000
    seen = Counter(pattern(draw(rng)) for _ in range(draws))
    assert len(seen) == 76
    expected = {key: draws * secrets_with[len(set(key))] / 430_920 for key in seen}
    return sum((seen[key] - expected[key]) ** 2 / expected[key] for key in seen)


def test_hard_secrets_are_uniform_where_a_bag_of_pegs_is_not():
    one_in_a_thousand = 118.6  # with 75 degrees of freedom
    assert chi_square_on_hard(lambda rng: draw_secret(LEVELS["hard"], rng)) < one_in_a_thousand
    assert chi_square_on_hard(lambda rng: rng.sample([*range(9)] * 2, 6)) > one_in_a_thousand


def test_each_slot_takes_each_colour_equally_often():
    rng = Random(3)
    seen = Counter(pair for _ in range(18_000) for pair in enumerate(draw_secret(LEVELS["hard"], rng)))
    assert len(seen) == 54
    assert all(1_850 < count < 2_150 for count in seen.values())


@pytest.mark.parametrize("values", [(0, 6, 10, 1), (4, 3, 10, 1), (4, 11, 10, 1)])
def test_an_impossible_level_is_refused(values):
    with pytest.raises(ValueError, match="colours"):
        Level(*values)


def test_the_rules_load_without_django():
    script = "import sys, games.rules; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=PROJECT).returncode == 0
