from random import Random, SystemRandom

from games.rules.levels import Level
from games.rules.pegs import Code


def draw_secret(level: Level, rng: Random | None = None) -> Code:
    """Draw a secret, each of the level's being equally likely."""
    rng = rng or SystemRandom()
    # Whole codes are redrawn, because mending one peg by peg favours some secrets.
    while True:
        code = tuple(rng.randrange(level.colours) for _ in range(level.pegs))
        if level.admits(code):
            return code
