"""What can truly be said of a player's games on one level, and what to try next."""

from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.display.wording import LEVEL_NAMES
from games.queries.profiles import Point
from games.rules import LEVELS
from games.rules.skill import COACH_ROWS, FEWEST_COMPARED, GAMES_TO_BE_LISTED, change_in

GAMES_FOR_A_SUGGESTION = 8
NEAR_THE_COACH = 0.4  # rows


class Sentence(NamedTuple):
    text: str
    is_better: bool = False


class Suggestion(NamedTuple):
    title: str
    evidence: str
    route: str
    level: str


def sentence_on(points: list[Point]) -> Sentence:
    change = change_in([point.rows_without_luck for point in points])
    if change is None:
        games = 2 * FEWEST_COMPARED - len(points)
        text = ngettext(
            "%(games)d more game, and a trend can be told.", "%(games)d more games, and a trend can be told.", games
        )
        return Sentence(text % {"games": games})
    if change.is_better:
        return Sentence(_("Getting better!"), True)
    if change.is_worse:
        return Sentence(_("More rows than before."))
    return Sentence(_("No change beyond the usual ups and downs."))


def suggestion_for(level: str, points: list[Point]) -> Suggestion | None:
    latest = points[-GAMES_FOR_A_SUGGESTION:]
    if len(latest) < GAMES_TO_BE_LISTED:
        return None
    rows, slips = fmean(point.rows_without_luck for point in latest), sum(point.against_hints for point in latest)
    values = {"games": len(latest), "slips": slips}
    if rows <= COACH_ROWS[level] + NEAR_THE_COACH:
        evidence = _("Your last %(games)d finished games were about as good as the coach's.") % values
        if harder := [*LEVELS][[*LEVELS].index(level) + 1 :]:
            return Suggestion(_("Ready for %(level)s") % {"level": LEVEL_NAMES[harder[0]]}, evidence, "play", harder[0])
        return Suggestion(_("Race someone"), evidence, "new_room", level)
    if slips >= len(latest) / 2:
        evidence = _("%(slips)d rows went against a hint in your last %(games)d games.") % values
        return Suggestion(_("Practise fitting every hint"), evidence, "learn", level)
    return Suggestion(_("Practise rows that tell more"), _("The coach can show you which."), "practice", level)
