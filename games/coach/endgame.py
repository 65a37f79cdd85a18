"""With few codes left, guesses are judged by the rows that it then takes to finish, within those that remain."""

import numpy as np
from numpy.typing import NDArray

from games.coach.packing import Packed, hint_numbers, pack, pack_guess
from games.coach.search import promising
from games.rules import Code, Guess

FEW = 100
POOL = 1300  # every guess of Easy
BREADTH, INNER_BREADTH = 10, 2  # how many guesses are followed to the end, at the first row and at later ones
HORIZON = 6  # with this many rows left, more make no difference
MISS = 2  # what running out of rows costs. At 1, a better chance to win would count for nothing

Indexes = NDArray[np.intp]


class Endgame:
    """Costs are totals of rows over all the secrets, which keeps them whole numbers."""

    def __init__(self, secrets: Packed) -> None:
        level = secrets.level
        self._secrets, self._all = secrets, np.arange(len(secrets))
        # The secrets come first, so that among equals a guess that may win is chosen.
        self._pool = pack(level, np.vstack([secrets.slots(), promising(secrets, POOL).slots()]))
        numbers, renumbered = np.unique(hint_numbers(self._pool, secrets), return_inverse=True)
        self._hints, self._kinds = renumbered.reshape(len(self._pool), -1), len(numbers)
        self._win = int(self._hints[0, 0])
        sizes = np.arange(len(secrets) + 1)
        self._least = np.maximum(2 * sizes - 1, 0)
        self._likely = self._least + 0.3 * sizes * np.log(np.maximum(sizes / 2, 1))
        self._known: dict[tuple[bytes, int], tuple[int, int]] = {}

    def best(self, rows_left: int) -> tuple[Code, float]:
        """The best guess found, and the mean rows to finish with it, itself included."""
        cost, index = self._solve(self._all, rows_left, BREADTH)
        return self._pool[index : index + 1].codes()[0], cost / len(self._all)

    def best_that_fits(self, rows_left: int) -> tuple[Code, float]:
        likely = self._likely[self._sizes(self._all, self._all)].sum(axis=1).round(6)
        tried = np.argsort(likely, kind="stable")[:BREADTH].tolist()
        cost, index = min((self._cost(self._all, self._hints[one], self._win, rows_left), one) for one in tried)
        return self._pool[index : index + 1].codes()[0], cost / len(self._all)

    def rows_after(self, guess: Guess, rows_left: int) -> float:
        """The same mean, for any guess."""
        [hints] = hint_numbers(pack_guess(self._secrets.level, guess), self._secrets)
        return self._cost(self._all, hints, self._secrets.level.pegs, rows_left) / len(self._all)

    def rows_if_wasted(self, rows_left: int) -> float:
        return 1 + self._solve(self._all, rows_left - 1, BREADTH)[0] / len(self._all)

    def _cost(self, codes: Indexes, hints: NDArray[np.integer], win: int, rows_left: int) -> int:
        parts = (codes[hints == hint] for hint in set(hints.tolist()) - {win})
        return len(codes) + sum(self._solve(part, rows_left - 1, INNER_BREADTH)[0] for part in parts)

    def _solve(self, codes: Indexes, rows_left: int, breadth: int) -> tuple[int, int]:
        """The least cost found, and the guess that has it."""
        count, first = len(codes), int(codes[0])
        if rows_left == 0:
            return MISS * count, first
        if rows_left == 1:
            return count + MISS * (count - 1), first
        if count <= 2:
            return 2 * count - 1, first
        key = (codes.tobytes(), min(rows_left, HORIZON))
        if key not in self._known:
            self._known[key] = self._search(codes, key[1], breadth)
        return self._known[key]

    def _search(self, codes: Indexes, rows_left: int, breadth: int) -> tuple[int, int]:
        count = len(codes)
        if count <= self._kinds and (apart := (self._sizes(codes, codes) <= 1).all(axis=1)).any():
            return 2 * count - 1, int(codes[apart.argmax()])  # it may win, and it tells all the rest apart
        sizes = self._sizes(slice(None), codes)
        likely = self._likely if rows_left > 2 else np.maximum((1 + MISS) * np.arange(len(self._least)) - MISS, 0)
        order = np.argsort(likely[sizes].sum(axis=1).round(6), kind="stable")
        best, tried = (np.iinfo(int).max, 0), set()
        for guess in order[: 20 * breadth].tolist():
            # Guesses with parts of the same sizes are mostly mirror images of each other.
            if (shape := sizes[guess].tobytes()) in tried or count + self._least[sizes[guess]].sum() >= best[0]:
                continue
            best = min(best, (self._cost(codes, self._hints[guess, codes], self._win, rows_left), guess))
            tried.add(shape)
            if len(tried) == breadth:
                break
        return best

    def _sizes(self, guesses: Indexes | slice, codes: Indexes) -> NDArray[np.int64]:
        """For each guess, how many of the codes give each hint other than the winning one."""
        hints = self._hints[guesses][:, codes]
        offsets = np.arange(len(hints))[:, None] * self._kinds
        sizes = np.bincount((hints + offsets).ravel(), minlength=len(hints) * self._kinds).reshape(-1, self._kinds)
        sizes[:, self._win] = 0
        return sizes
