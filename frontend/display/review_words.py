"""A review's numbers, in words that a beginner can follow."""

from statistics import mean
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach.review import AS_GOOD, RowReview
from games.rules import Guess, Hint

GOOD, FAIR = 0.85, 0.65
NOTABLE_LUCK = 0.7  # bits: about a third fewer, or two thirds more, codes than expected


class DescribedRow(NamedTuple):
    review: RowReview
    pegs: Guess
    hint: Hint
    cracked: bool
    verdict: str
    luck_word: str
    remark: str

    @property
    def skill_percent(self) -> int:
        return round(100 * self.review.skill)


def describe(row: RowReview, pegs: Guess, hint: Hint) -> DescribedRow:
    verdicts = [(AS_GOOD, _("Excellent")), (GOOD, _("Good")), (FAIR, _("Fair")), (0, _("Weak"))]
    verdict = next(word for least, word in verdicts if row.skill >= least)
    luck_word = _("Lucky") if row.luck >= NOTABLE_LUCK else _("Unlucky") if row.luck <= -NOTABLE_LUCK else ""
    return DescribedRow(row, pegs, hint, hint.exact == len(pegs), verdict, luck_word, _remark(row))


def summary(rows: list[RowReview], *, won: bool) -> str:
    skill, luck = mean(row.skill for row in rows), sum(row.luck for row in rows)
    if skill >= 0.93:
        play = _("These guesses were about as strong as the coach's.")
    elif skill >= 0.75:
        play = _("Solid guesses, with room for a sharper one here and there.")
    else:
        play = _("Some rows told little. Try guesses that fit every hint so far.")
    if abs(luck) < 2 * NOTABLE_LUCK:
        fortune = _("Luck played little part.")
    else:
        fortune = _("The hints were kinder than usual.") if luck > 0 else _("The hints were meaner than usual.")
    within_reach = _("Only one code was left at the end.") if not won and rows[-1].after == 1 else ""
    return f"{play} {fortune} {within_reach}".strip()


def _remark(row: RowReview) -> str:
    if row.flaw is None:
        return _("It fits every earlier hint, so it could have been the code.")
    flaws = {
        "incomplete": _("With an empty slot, it could not be the code."),
        "repeats": _("It repeats a colour more often than the code can."),
        "head_start": _("The head start had already ruled it out."),
        "hint": _("The hint of row %(row)s had already ruled it out.") % {"row": row.ruled_out_by},
    }
    praise = _("As a test it was well chosen: it splits the codes well.") if row.skill >= GOOD else ""
    return f"{flaws[row.flaw]} {praise}".strip()
