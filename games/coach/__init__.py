"""Counting, deducing and weighing guesses, with NumPy and without Django. Tested against `games.rules.score`."""

from games.coach.codes import History, codes_left, partition
from games.coach.facts import Fact, deduce
from games.coach.luck import rows_without_luck
from games.coach.suggestions import suggest

__all__ = ["Fact", "History", "codes_left", "deduce", "partition", "rows_without_luck", "suggest"]
