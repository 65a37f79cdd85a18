"""The Skill figure and its tiers, and when a run of games shows a real change."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean
from typing import NamedTuple

from games.rules.levels import LEVELS

GAMES_COUNTED = 100
GAMES_TO_BE_LISTED = 5
# They keep a lucky first handful of games off the top.
IMAGINED_GAMES = 2
IMAGINED_ROWS = {"easy": 5, "intermediate": 6, "hard": 7, "extreme": 8}
# The mean rows of `games.coach.suggest`, as `make bench-coach` measures them.
COACH_ROWS = {"easy": 3.99, "intermediate": 5.15, "hard": 6.24, "extreme": 7.16}
MOST_LUCK = 4  # rows in all, times the square root of the number of games
# Of a player's distance from the coach. With more, being cut short at random would cost a tenth of a row.
OWN_PACE = 2 / 3

# Each tier's highest Skill, as a multiple of the coach's mean. Best first.
TIERS = {"master": 1.05, "diamond": 1.12, "gold": 1.25, "silver": 1.5, "bronze": inf}
GAMES_FOR_A_TROPHY = 10  # whole ones, in its month
TROPHIES = 3

FEWEST_COMPARED, MOST_COMPARED = 5, 20
SURE = 2.58  # deviations, for 99%, since a player looks again after every game
SMALLEST_CHANGE = 0.1  # rows


class Counted(NamedTuple):
    """A game that counts for Skill."""

    rows_without_luck: float
    luck: float = 0  # the rows that its hints saved
    cut_short: bool = False
    second_attempt: bool = False

    @property
    def is_whole(self) -> bool:
        return not (self.cut_short or self.second_attempt)


def whole_games(newest_first: Sequence[Counted]) -> list[Counted]:
    return [game for game in newest_first if game.is_whole][:GAMES_COUNTED]


def skill(level: str, newest_first: Sequence[Counted]) -> float | None:
    """None while the whole games are too few. Any other game counts only against its player, and only while recent."""
    places = [place for place, game in enumerate(newest_first) if game.is_whole][:GAMES_COUNTED]
    if len(places) < GAMES_TO_BE_LISTED:
        return None
    whole = [newest_first[place].rows_without_luck for place in places]
    alone = _mean_with_imagined_games(level, whole)
    others = [_rows_at_own_pace(level, game, alone) for game in newest_first[: places[-1]] if not game.is_whole]
    return _mean_with_imagined_games(level, whole + [rows for rows in others if rows > alone])


def _rows_at_own_pace(level: str, game: Counted, own_skill: float) -> float:
    """The coach finishes better than most people do. If that were free, stalling on a bad board would pay."""
    if not game.cut_short:
        return game.rows_without_luck
    slower_by = OWN_PACE * max(0, own_skill - COACH_ROWS[level])
    return min(game.rows_without_luck + slower_by, LEVELS[level].rows + 1)


def tier_of(level: str, all_time_skill: float | None) -> str:
    """Blank without a Skill."""
    if all_time_skill is None:
        return ""
    return next(tier for tier, times in TIERS.items() if all_time_skill <= times * COACH_ROWS[level])


def is_too_lucky(newest_first: Sequence[Counted]) -> bool:
    games = whole_games(newest_first)
    return sum(game.luck for game in games) > MOST_LUCK * sqrt(len(games))


def _mean_with_imagined_games(level: str, rows: list[float]) -> float:
    return (sum(rows) + IMAGINED_GAMES * IMAGINED_ROWS[level]) / (len(rows) + IMAGINED_GAMES)


class Change(NamedTuple):
    games: int  # at each end
    before: float
    lately: float
    is_beyond_noise: bool

    @property
    def is_better(self) -> bool:
        return self.is_beyond_noise and self.lately < self.before

    @property
    def is_worse(self) -> bool:
        return self.is_beyond_noise and self.lately > self.before


def change_in(oldest_first: Sequence[float], sure: float = SURE) -> Change | None:
    """The first games against as many of the last. None while they are too few."""
    games = min(MOST_COMPARED, len(oldest_first) // 2)
    if games < FEWEST_COMPARED:
        return None
    first, last = oldest_first[:games], oldest_first[-games:]
    # Mann and Whitney's test, which one lost game does not sway: of all pairs, in how many was the later game better?
    lead = sum((later < earlier) - (later > earlier) for earlier in first for later in last) / 2
    margin, gain = sure * sqrt(games * games * (2 * games + 1) / 12), fmean(first) - fmean(last)
    return Change(
        games, fmean(first), fmean(last), abs(lead) > margin and abs(gain) > SMALLEST_CHANGE and lead * gain > 0
    )
