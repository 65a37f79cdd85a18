"""Counting and weighing guesses, with NumPy and without Django. Tested against `games.rules.score`."""

from games.coach.codes import History, codes_left, partition
from games.coach.search import suggest

__all__ = ["History", "codes_left", "partition", "suggest"]
