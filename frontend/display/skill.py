"""A player's Skill, tier and place, as every page shows them, and what their latest games did to those."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Player
from games.queries.leaderboards import Table
from games.queries.skill import games_of, players_counted_in, stored_skills
from games.rules.skill import GAMES_COUNTED, GAMES_TO_BE_LISTED, TIERS, is_too_lucky, skill, tier_of


@dataclass
class Standing:
    player: Player
    level: str
    rows: float | None = None
    games: int = 0
    too_lucky: bool = False
    listed: bool = False

    @classmethod
    def of(cls, player: Player, level: str) -> "Standing":
        for stored in stored_skills([player.pk], level):
            return cls(player, level, stored.rows, stored.games, stored.too_lucky, stored.listed)
        return cls(player, level)

    @property
    def tier(self) -> str:
        return tier_of(self.level, self.rows)

    @property
    def link(self) -> str:
        return reverse("leaderboard", args=[self.level], fragment="you")

    @cached_property
    def rank(self) -> int | None:
        """Among everyone or, if they are not listed, the rank that they would have."""
        table = Table(self.level)
        score = table.score_of(self.player.pk) if self.rows and not self.player.is_pupil else None
        return table.rank_of(score) if score else None

    @cached_property
    def place(self) -> str:
        if self.rank is None:
            return ""
        values = {"rank": self.rank, "all": Table(self.level).size() + (not self.listed)}
        return (
            _("Number %(rank)d of %(all)d") if self.listed else _("You would be number %(rank)d of %(all)d")
        ) % values

    @property
    def what_is_missing(self) -> str:
        """For the player's own eyes."""
        if self.too_lucky and self.games >= GAMES_TO_BE_LISTED:
            return _("What luck! It is too much to tell your Skill. Keep playing, and it will come back.")
        games = GAMES_TO_BE_LISTED - self.games
        return ngettext("%(games)d more game to get your tier", "%(games)d more games to get your tier", games) % {
            "games": games
        }


class Climb(NamedTuple):
    """What some games did. Only they are taken away, and they are for everyone who played in them."""

    before: float | None
    passed: list[int]  # the nearest last
    overtaken_by: list[int]

    @property
    def places(self) -> int:
        return len(self.passed) - len(self.overtaken_by)


def climbs(standing: Standing, game_ids: Collection[int], *tables: Table) -> list[Climb]:
    """In each table. None of them once the player has played another game since."""
    level, player, now = standing.level, standing.player.pk, standing.rows
    racers = set(players_counted_in(game_ids))
    games = games_of(racers, [level], whole_games_back=GAMES_COUNTED + len(game_ids))
    if now is None or player not in racers or not any(game.id in game_ids for game in games[player, level][:1]):
        return []
    before = {}
    for (racer, _level), played in games.items():
        earlier = [game.counted for game in played if game.id not in game_ids]
        before[racer] = None if is_too_lucky(earlier) else skill(level, earlier)
    return [_climb(table, player, now, before) for table in tables]


def _climb(table: Table, player: int, now: float, before: dict[int, float | None]) -> Climb:
    was = before[player]
    if was is None:
        return Climb(None, [], [])
    crossed = [other for other in table.between(player, *sorted((now, was))) if other not in before]
    passed, overtaken_by = (crossed[::-1], []) if now < was else ([], crossed)
    for rival in table.scores([racer for racer in before if racer != player]):
        is_in_table = rival.listed if table.among is None else rival.player_id in table.among
        was_ahead = (rival_was := before[rival.player_id]) is not None and rival_was < was
        if is_in_table and rival.rows is not None and was_ahead != (rival.rows < now):
            (passed if was_ahead else overtaken_by).append(rival.player_id)
    return Climb(was, passed, overtaken_by)


def is_new_tier(standing: Standing, climb: Climb) -> bool:
    """Their first, or a better one."""
    order = [*TIERS, ""]
    return order.index(standing.tier) < order.index(tier_of(standing.level, climb.before))


def places_moved(places: int) -> str:
    if places > 0:
        return ngettext("Up %(places)d place", "Up %(places)d places", places) % {"places": places}
    return ngettext("Down %(places)d place", "Down %(places)d places", -places) % {"places": -places}
