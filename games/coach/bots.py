"""How bots choose. A bot is given its own rows and hints, and never the secret."""

from random import Random

from games.coach.codes import History, fitting
from games.coach.suggestions import suggest
from games.rules import Code, Guess, Level

# How often a bot slips, and plays a near miss in place of a code that fits.
SLIP_CHANCE = {"casual": 0.72, "steady": 0.4}


def bot_guess(level: Level, history: History, strength: str, seed: int, free_rows: int = 0) -> Code:
    """The next row. `seed` is private to one board, and the same seed plays the same game after a restart."""
    if strength == "expert":
        disguise = _Disguise(level, seed)
        undisguised = [(disguise.take_off(guess), hint) for guess, hint in history]
        return disguise.put_on(suggest(level, undisguised, free_rows))

    rng, secrets = Random(f"{seed}/{len(history)}"), fitting(level, history)
    index = rng.randrange(len(secrets))
    [code] = secrets[index : index + 1].codes()
    if history and rng.random() < SLIP_CHANCE[strength]:
        slipped, (left, right) = list(code), rng.sample(range(level.pegs), 2)
        slipped[left], slipped[right] = code[right], code[left]
        if slipped not in [list(guess) for guess, _ in history]:
            return tuple(slipped)
    return code


class _Disguise:
    """A private shuffle of colours and slots.

    `suggest` is public and repeatable, so without this a bot's hints would tell its guesses, and they the secret.
    """

    def __init__(self, level: Level, seed: int) -> None:
        rng = Random(seed)
        self._colours = rng.sample(range(level.colours), level.colours)
        self._slots = rng.sample(range(level.pegs), level.pegs)

    def put_on(self, code: Code) -> Code:
        return tuple(self._colours[code[slot]] for slot in self._slots)

    def take_off(self, guess: Guess) -> Guess:
        moved = (guess[self._slots.index(slot)] for slot in range(len(guess)))
        return tuple(None if peg is None else self._colours.index(peg) for peg in moved)
