from dataclasses import astuple, dataclass
from functools import cache
from math import comb

from games.rules.pegs import PALETTE_SIZE, Code
from games.rules.refused import Refused


@dataclass(frozen=True, slots=True)
class Level:
    pegs: int
    colours: int
    rows: int
    max_repeats: int

    def __post_init__(self) -> None:
        if min(self.pegs, self.colours, self.rows, self.max_repeats) < 1:
            raise ValueError("A level's pegs, colours, rows and max_repeats are at least 1.")
        if self.colours > PALETTE_SIZE:
            raise ValueError(f"The palette has {PALETTE_SIZE} colours.")
        if self.colours * self.max_repeats < self.pegs:
            raise ValueError("Too few colours and repeats to fill a secret.")

    def admits(self, secret: Code) -> bool:
        """Whether this code can be the level's secret."""
        return len(secret) == self.pegs and all(
            0 <= colour < self.colours and secret.count(colour) <= self.max_repeats for colour in secret
        )

    @property
    def secret_count(self) -> int:
        return _count_codes(self.pegs, self.colours, self.max_repeats)


@cache
def _count_codes(pegs: int, colours: int, max_repeats: int) -> int:
    ways = [1] + [0] * pegs  # ways[n] counts the codes of length n made of the colours taken so far
    for _ in range(colours):
        ways = [
            sum(comb(n, copies) * ways[n - copies] for copies in range(min(n, max_repeats) + 1))
            for n in range(pegs + 1)
        ]
    return ways[pegs]


LEVELS = {
    "easy": Level(pegs=4, colours=6, rows=10, max_repeats=1),
    "intermediate": Level(pegs=5, colours=8, rows=10, max_repeats=1),
    "hard": Level(pegs=6, colours=9, rows=20, max_repeats=2),
    "extreme": Level(pegs=7, colours=10, rows=30, max_repeats=3),
}

# Every level that has a name. Only those above have leaderboards.
PRESETS = {
    "starter": Level(pegs=3, colours=4, rows=8, max_repeats=1),
    "classic": Level(pegs=4, colours=6, rows=10, max_repeats=4),
    **LEVELS,
}

CUSTOM = "custom"
CUSTOM_RANGES = {"pegs": range(3, 8), "colours": range(2, PALETTE_SIZE + 1), "rows": range(4, 31)}


def custom_level(pegs: int, colours: int, rows: int, max_repeats: int) -> Level:
    """Or raise `Refused`. A cap above the number of pegs is no cap, and is brought down to it."""
    sizes = {"pegs": pegs, "colours": colours, "rows": rows}
    if any(size not in CUSTOM_RANGES[name] for name, size in sizes.items()) or colours * max_repeats < pegs:
        raise Refused("bad_rules")
    return Level(pegs, colours, rows, min(max_repeats, pegs))


def write_level(level: Level) -> str:
    return " ".join(map(str, astuple(level)))


def read_level(text: str) -> Level:
    return Level(*map(int, text.split()))
