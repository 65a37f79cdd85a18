"""What can truly be said of a player's games on one level, and what to try next."""

from statistics import fmean
from typing import NamedTuple

from django.template.defaultfilters import floatformat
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


def latest_rows(points: list[Point]) -> list[float]:
    """Those that the headline figure is the mean of, and that the sentence speaks of."""
    rows = [point.rows_without_luck for point in points]
    change = change_in(rows)
    return rows[-change.games :] if change else rows


def sentence_on(points: list[Point]) -> Sentence:
    change = change_in([point.rows_without_luck for point in points])
    if change is None:
        games = 2 * FEWEST_COMPARED - len(points)
        text = ngettext(
            "%(games)d more game, and a trend can be told.", "%(games)d more games, and a trend can be told.", games
        )
        return Sentence(text % {"games": games})
    values = {"before": floatformat(change.before, 2)}
    if change.is_better:
        return Sentence(_("Getting better: it was %(before)s.") % values, True)
    if change.is_worse:
        return Sentence(_("More rows than before: it was %(before)s.") % values)
    return Sentence(_("No change beyond the usual ups and downs."))


def suggestion_for(level: str, points: list[Point]) -> Suggestion | None:
    latest = points[-GAMES_FOR_A_SUGGESTION:]
    if len(latest) < GAMES_TO_BE_LISTED:
        return None
    rows, slips = fmean(point.rows_without_luck for point in latest), sum(point.against_hints for point in latest)
    values = {
        "games": len(latest),
        "rows": floatformat(rows, 1),
        "coach": floatformat(COACH_ROWS[level], 1),
        "slips": slips,
    }
    compared = _("%(rows)s in your last %(games)d games. The coach needs %(coach)s.") % values
    if rows <= COACH_ROWS[level] + NEAR_THE_COACH:
        harder = [*LEVELS][[*LEVELS].index(level) + 1 :]
        if harder:
            return Suggestion(_("Ready for %(level)s") % {"level": LEVEL_NAMES[harder[0]]}, compared, "play", harder[0])
        return Suggestion(_("Race someone"), compared, "new_room", level)
    if slips >= len(latest) / 2:
        evidence = _("%(slips)d rows went against a hint in your last %(games)d games.") % values
        return Suggestion(_("Practise fitting every hint"), evidence, "train", level)
    return Suggestion(_("Practise rows that tell more"), compared, "practice", level)


def moved(gained: int) -> str:
    if gained > 0:
        text = ngettext("Up %(places)d place with your last game.", "Up %(places)d places with your last game.", gained)
    else:
        text = ngettext(
            "Down %(places)d place with your last game.", "Down %(places)d places with your last game.", -gained
        )
    return text % {"places": abs(gained)}
