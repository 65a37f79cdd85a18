"""Whether Skill is fair: a seeded simulation of players who are cut short, give up, stall or are told the code.

The bots stand in for honest players. Each plays some real games, and a simulated player's games are drawn from those.
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from games.coach.bots import bot_guess
from games.coach.luck import Stage, rows_without_luck, stages_of
from games.rules import LEVELS, Code, Hint, Level, draw_secret, score
from games.rules.skill import GAMES_COUNTED, GAMES_TO_BE_LISTED, MOST_LUCK, Counted, is_too_lucky, skill

STRENGTHS = ("casual", "steady", "expert")
REAL_GAMES = {"easy": 1000, "intermediate": 500, "hard": 200, "extreme": 80}
PLAYERS, HONEST_PLAYERS = 1000, 100_000
CAREER = 300  # games
SHARE = 0.2  # of the games are cut short, given up or stalled
CAUGHT_WITHIN = 20  # games


class Game(NamedTuple):
    level: Level
    rows: int  # a miss is the level's rows + 1
    stages: list[Stage]
    told: list[Counted]  # had they been told the code, and played it as their first, second or third row

    def whole(self) -> Counted:
        return Counted(self.rows + self.stages[-1].luck, self.stages[-1].luck)

    def cut_short(self, after: int) -> Counted:
        return Counted(self.stages[after].played_out, cut_short=True)

    def given_up(self, after: int) -> Counted:
        return Counted(self.level.rows + 1 + self.stages[after].luck, self.stages[after].luck)

    @property
    def stops(self) -> range:
        """The rows after which it was still in play."""
        return range(1, len(self.stages) - 1)


Habit = Callable[[Game, Random], Counted]


def real_game(level: Level, strength: str, seed: int) -> Game:
    secret = draw_secret(level, Random(f"{strength} {seed}"))
    history: list[tuple[Code, Hint]] = []
    while len(history) < level.rows and not (history and history[-1][0] == secret):
        guess = bot_guess(level, history, strength, seed)
        history.append((guess, score(secret, guess)))
    told = []
    for honest_rows in range(3):
        rows = [*history[:-1][:honest_rows], (secret, score(secret, secret))]
        figure = rows_without_luck(level, rows)
        told.append(Counted(figure, figure - len(rows)))
    return Game(level, len(history) + (history[-1][0] != secret), stages_of(level, history), told)


def change_in_skill(key: str, games: Sequence[Game], habit: Habit, players: int = PLAYERS) -> float:
    """On average, against playing the same games out. Less than nothing is a gain."""
    chance, changes = Random(1), []
    for _ in range(players):
        career = chance.choices(games, k=2 * GAMES_COUNTED)
        with_it, without = skill(key, [habit(game, chance) for game in career]), skill(key, [*map(Game.whole, career)])
        changes.append(with_it - without if with_it and without else 0)
    return fmean(changes)


def cut_short_at_random(game: Game, chance: Random) -> Counted:
    return game.cut_short(chance.choice(game.stops)) if game.stops and chance.random() < SHARE else game.whole()


def stopping_on_bad_boards(games: Sequence[Game], stop: Callable[[Game, int], Counted], share: float) -> list[Habit]:
    """As soon as the board is in that share of one's worst, by its figure so far or by its luck."""

    def habit_by(badness: Callable[[Stage], float]) -> Habit:
        worst = sorted(max((badness(game.stages[row]) for row in game.stops), default=-99) for game in games)
        limit = worst[int(len(worst) * (1 - share))]

        def habit(game: Game, _: Random) -> Counted:
            after = next((row for row in game.stops if badness(game.stages[row]) > limit), None)
            return stop(game, after) if after else game.whole()

        return habit

    return [habit_by(lambda stage: stage.played_out), habit_by(lambda stage: -stage.luck)]


def stalling_with_foresight(games: Sequence[Game]) -> Habit:
    """A bound, since nobody knows after one row which games will be their worst."""
    limit = sorted(game.whole().rows_without_luck for game in games)[int(len(games) * (1 - SHARE))]
    return lambda game, _: game.cut_short(1) if game.stops and game.whole().rows_without_luck > limit else game.whole()


def games_until_unlisted(games: Sequence[Game], rows: Sequence[int], players: int = PLAYERS) -> list[int]:
    """Of players who are told every code, and play it as one of those rows."""
    chance, found = Random(1), []
    for _ in range(players):
        played: list[Counted] = []
        while len(played) < GAMES_COUNTED and not is_too_lucky(played):
            played.insert(0, chance.choice(games).told[chance.choice(rows) - 1])
        found.append(len(played))
    return found


def share_ever_unlisted(games: Sequence[Game], players: int = HONEST_PLAYERS) -> float:
    luck = np.array([game.whole().luck for game in games])
    luck -= luck.mean()  # which is exactly nothing over all codes, so the rest is only the sample's
    chance, unlisted = np.random.default_rng(1), 0
    counted = np.minimum(np.arange(1, CAREER + 1), GAMES_COUNTED)
    for _ in range(players // 1000):
        sums = chance.choice(luck, (1000, CAREER)).cumsum(axis=1)
        sums[:, GAMES_COUNTED:] -= sums[:, :-GAMES_COUNTED].copy()
        unlisted += (sums > MOST_LUCK * np.sqrt(counted))[:, GAMES_TO_BE_LISTED - 1 :].any(axis=1).sum()
    return unlisted / players


def report(key: str, strength: str) -> None:
    seeds = tqdm(range(REAL_GAMES[key]), f"{key} {strength}", leave=False)
    games = [real_game(LEVELS[key], strength, seed) for seed in seeds]

    def best_of(habits: list[Habit]) -> float:
        return min(change_in_skill(key, games, habit, PLAYERS // 5) for habit in habits)

    print(f"{key}, {strength}, {fmean(game.whole().rows_without_luck for game in games):.2f} rows without luck")
    print(f"  cut short at random: {change_in_skill(key, games, cut_short_at_random):+.3f}")
    for name, stop in (("giving up", Game.given_up), ("stalling", Game.cut_short)):
        changes = (
            f"{share:.0%} {best_of(stopping_on_bad_boards(games, stop, share)):+.3f}" for share in (0.05, SHARE, 0.4)
        )
        print(f"  {name} on the worst:", ", ".join(changes))
    print(f"  stalling with foresight: {best_of([stalling_with_foresight(games)]):+.3f}")
    for name, rows in (("by the third row", (1, 2, 3)), ("always on the third", (3,))):
        needed = games_until_unlisted(games, rows)
        caught = fmean(count <= CAUGHT_WITHIN for count in needed)
        print(f"  told the code, {name}: {caught:.1%} unlisted within {CAUGHT_WITHIN} games, all in {max(needed)}")
    print(f"  honest and ever unlisted: {1000 * share_ever_unlisted(games):.2f} in 1,000", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LEVELS)
    only = parser.parse_args().only
    for level_key in [only] if only else LEVELS:
        for bot in STRENGTHS:
            report(level_key, bot)
