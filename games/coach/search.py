"""Finding a strong guess: the one whose hint is expected to tell the most."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.coach.codes import CHUNK, split
from games.coach.packing import Packed, all_secrets, hint_count, hint_numbers, pack
from games.rules import Code, Guess, Level

# Every complete guess is weighed within these bounds, which take in all of Easy and most of Intermediate.
MOST_GUESSES = 50_000
MOST_PAIRS = 40_000_000

# Beyond them: a seeded sample, improved by trying small changes to its best.
SAMPLE_GUESSES = 1200
SAMPLE_SECRETS = 1500
FINAL_SECRETS = 60_000
KEPT = 6
CLIMBS = 2


class Choice(NamedTuple):
    guess: Code
    bits: float  # expected information, exact over all the secrets that fit
    left: float  # codes that it can be expected to leave
    proven: bool  # whether no complete guess tells more


def most_telling(secrets: Packed) -> Choice:
    level = secrets.level
    if len(secrets) == level.secret_count:
        return _opening(level)
    guesses = level.colours**level.pegs
    if guesses <= MOST_GUESSES and guesses * len(secrets) <= MOST_PAIRS:
        return _choose(_all_guesses(level), secrets, proven=True)
    return _search(secrets)


def most_telling_that_fits(secrets: Packed, tried: int = SAMPLE_GUESSES // 2) -> Choice:
    """Among a seeded sample of these secrets themselves."""
    rng = np.random.default_rng(len(secrets))
    finalists = _ranked(sample(secrets, tried, rng), sample(secrets, SAMPLE_SECRETS, rng))[:KEPT]
    return _choose(_ranked(finalists, sample(secrets, FINAL_SECRETS, rng))[:1], secrets, proven=False)


def tells_as_much(guess: Guess, secrets: Packed, share: float) -> bool:
    """As that share of what a good guess that fits would, judged on a seeded sample."""
    jury = sample(secrets, 4 * SAMPLE_SECRETS, np.random.default_rng(len(secrets)))
    return split(jury, guess).expected_bits() >= share * most_telling_that_fits(jury, tried=50).bits


def promising(secrets: Packed, count: int) -> Packed:
    """Guesses that split these few secrets well: the best of all, or of a seeded sample."""
    level, rng = secrets.level, np.random.default_rng(len(secrets))
    if level.colours**level.pegs <= MOST_GUESSES:
        return _ranked(_all_guesses(level), secrets)[:count]
    drawn = np.vstack([secrets.slots(), rng.integers(level.colours, size=(2 * SAMPLE_GUESSES, level.pegs))])
    guesses = _ranked(pack(level, drawn), secrets)
    for _ in range(CLIMBS):
        near = _with_neighbours(guesses[: 2 * KEPT])
        guesses = _ranked(pack(level, np.vstack([guesses[:count].slots(), near.slots()])), secrets)
    return guesses[:count]


@lru_cache(maxsize=6)
def _opening(level: Level) -> Choice:
    """Before any hint, colours and slots are all alike: only how often each colour repeats matters."""
    shapes = [shape for shape in _sums(level.pegs, level.pegs) if len(shape) <= level.colours]
    guesses = [[colour for colour, copies in enumerate(shape) for _ in range(copies)] for shape in shapes]
    secrets = all_secrets(level)
    finalists = _ranked(pack(level, guesses), sample(secrets, 5 * FINAL_SECRETS, np.random.default_rng(0)))
    exact = len(secrets) <= 10 * FINAL_SECRETS
    return _choose(finalists if exact else finalists[:1], secrets, proven=exact)


def _search(secrets: Packed) -> Choice:
    level, rng = secrets.level, np.random.default_rng(len(secrets))
    jury = sample(secrets, SAMPLE_SECRETS, rng)
    guesses = sample(secrets, SAMPLE_GUESSES, rng)
    if (spare := 2 * SAMPLE_GUESSES - len(guesses) - len(jury)) > 0:
        # With few secrets left, a guess that cannot win often splits them better.
        guesses = pack(level, np.vstack([guesses.slots(), rng.integers(level.colours, size=(spare, level.pegs))]))
    for _ in range(CLIMBS):
        guesses = _with_neighbours(_ranked(guesses, jury)[:KEPT])
    finalists = _ranked(guesses, jury)[: 4 * KEPT]
    return _choose(_ranked(finalists, sample(secrets, FINAL_SECRETS, rng))[:1], secrets, proven=False)


def _choose(guesses: Packed, secrets: Packed, *, proven: bool) -> Choice:
    [guess] = (_ranked(guesses, secrets) if len(guesses) > 1 else guesses)[:1].codes()
    parts = split(secrets, guess)
    return Choice(guess, parts.expected_bits(), parts.expected_left(), proven)


def _ranked(guesses: Packed, secrets: Packed) -> Packed:
    """Most telling first. Among equals, one that may be the secret."""
    sizes = _part_sizes(guesses, secrets)
    # The smaller the sum of n log n over the parts, the more information.
    crowding = (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1).round(6)
    may_win = sizes[:, guesses.level.pegs]  # the number of the hint in which every peg is exact
    return guesses[np.lexsort((-may_win, crowding))]


def _part_sizes(guesses: Packed, secrets: Packed) -> NDArray[np.int64]:
    hints = hint_count(guesses.level)
    sizes = np.zeros((len(guesses), hints), dtype=np.int64)
    step = max(1, CHUNK // len(secrets))
    for first in range(0, len(guesses), step):
        some = guesses[first : first + step]
        offsets = np.arange(len(some))[:, None] * hints  # lets one count serve many guesses
        for start in range(0, len(secrets), CHUNK):
            numbers = hint_numbers(some, secrets[start : start + CHUNK]) + offsets
            sizes[first : first + step] += np.bincount(numbers.ravel(), minlength=len(some) * hints).reshape(-1, hints)
    return sizes


def sample(codes: Packed, size: int, rng: np.random.Generator) -> Packed:
    return codes if len(codes) <= size else codes[rng.integers(len(codes), size=size)]


def _with_neighbours(guesses: Packed) -> Packed:
    """These, and whatever one other colour or one swap makes of them."""
    level, slots = guesses.level, guesses.slots()
    variants = []
    for slot in range(level.pegs):
        for colour in range(level.colours):
            variants.append(slots.copy())
            variants[-1][:, slot] = colour
    for left, right in combinations(range(level.pegs), 2):
        variants.append(slots.copy())
        variants[-1][:, [left, right]] = slots[:, [right, left]]
    neighbours = pack(level, np.vstack(variants))
    return neighbours[np.unique(neighbours.pegs, return_index=True)[1]]


@lru_cache(maxsize=6)
def _all_guesses(level: Level) -> Packed:
    return pack(level, np.indices([level.colours] * level.pegs).reshape(level.pegs, -1).T)


def _sums(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Each way to write `total` as a sum of falling terms."""
    if total == 0:
        yield ()
    for term in range(1, min(total, largest) + 1):
        for rest in _sums(total - term, term):
            yield (term, *rest)
