"""A few words on a cracked code, against the coach and the player's own best."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def verdict(rows: int, coach_average: float | None, best_before: int | None) -> str:
    parts = []
    if coach_average:
        parts.append(_against_the_coach(rows - round(coach_average)))
    if best_before:
        parts.append(_against_own_best(rows, best_before))
    return " ".join(parts) or _("Well done!")


def _against_the_coach(more: int) -> str:
    if more == 0:
        return _("Level with the coach's average.")
    if more < 0:
        text = ngettext("%(rows)d row under the coach's average!", "%(rows)d rows under the coach's average!", -more)
    else:
        text = ngettext("%(rows)d row over the coach's average.", "%(rows)d rows over the coach's average.", more)
    return text % {"rows": abs(more)}


def _against_own_best(rows: int, best: int) -> str:
    if rows < best:
        return _("Your fewest rows yet!")
    return _("It equals your best.") if rows == best else _("Your best is %(rows)d.") % {"rows": best}
