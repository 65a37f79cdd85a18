"""A review's numbers, in words that a beginner can follow."""

from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.display.deductions import Known, Lesson, clash, lesson
from games.coach.review import AS_GOOD, RowReview, flaw_of

GOOD = 0.85
NOTABLE_LUCK = 0.25  # rows


class DescribedRow(NamedTuple):
    review: RowReview
    number: int  # among all the board's rows, with the free ones first
    cracked: bool
    verdict: str
    luck_word: str
    remark: str
    clashes_with: int | None
    advice_title: str
    advice: str
    lessons: list[Lesson]
    opening: list[Lesson]

    @property
    def quality_percent(self) -> int:
        return round(100 * self.review.quality)


def describe(known: Known, rows: list[RowReview]) -> list[DescribedRow]:
    return [_describe(known, number, row) for number, row in enumerate(rows, start=known.free + 1)]


def summary(known: Known, rows: list[DescribedRow]) -> str:
    last = rows[-1]
    within_reach = _("Only one code was left at the end.") if not last.cracked and last.review.after == 1 else ""
    return " ".join(part for part in (_on_play(known, rows), _on_luck(rows), within_reach) if part)


def _describe(known: Known, number: int, row: RowReview) -> DescribedRow:
    cracked = known.history[number - 1][1].exact == known.level.pegs
    luck_word = _("Lucky") if row.luck >= NOTABLE_LUCK else _("Unlucky") if row.luck <= -NOTABLE_LUCK else ""
    clashes_with = row.ruled_out_by and row.ruled_out_by + (known.free if row.flaw == "hint" else 0)
    verdict = _("Cracked it!") if cracked else _verdict(row)
    remark = "" if cracked else _remark(known, number, row, clashes_with)
    title, advice = _advice(known, number, row) if row.stronger and not cracked else ("", "")
    lessons, opening = ([lesson(known, proof) for proof in proofs] for proofs in (row.lessons, row.opening))
    return DescribedRow(row, number, cracked, verdict, luck_word, remark, clashes_with, title, advice, lessons, opening)


def _verdict(row: RowReview) -> str:
    """A row is faulted for not fitting, or else judged by what it tells. It is never both."""
    if row.is_faulted:
        return _("Cannot be the code")
    return _("Excellent") if row.quality >= AS_GOOD else _("Good") if row.quality >= GOOD else _("Could tell more")


def _remark(known: Known, number: int, row: RowReview, clashes_with: int | None) -> str:
    if row.flaw is None:
        return _("It fits every earlier hint, so it could have been the code.") if number > 1 else ""
    if not row.is_faulted:
        return _("This was a test: a row that cannot be the code, but tells the rest apart.")
    if clashes_with:
        return clash(known, known.history[number - 1][0], clashes_with, played_as=number)
    return (
        _("It has an empty slot.")
        if row.flaw == "incomplete"
        else _("It repeats a colour more often than the code can.")
    )


def _advice(known: Known, number: int, row: RowReview) -> tuple[str, str]:
    """A name for the stronger row, and what it gains."""
    assert row.stronger
    if row.before == 1:
        return _("The only code that fitted"), ""
    if row.is_faulted:
        return _("Instead, you could have played"), ""
    if flaw_of(known.level, known.history[: number - 1], row.stronger)[0]:
        what = _("You fit the hints well, so here is the next idea: a row that cannot be the code may tell more.")
        return _("A stronger test"), f"{what} {_gain(row)}".strip()
    return _("The best guess") if row.proven_best else _("A stronger guess"), _gain(row)


def _gain(row: RowReview) -> str:
    gain = row.gain
    if gain is None:
        return ""
    digits = "1" if gain.unit == "rows" else "0g"
    values = {"stronger": floatformat(gain.stronger, digits), "played": floatformat(gain.played, digits)}
    if gain.stronger >= gain.played or values["stronger"] == values["played"]:
        return _("The difference is small.") if row.quality >= GOOD else ""
    if gain.unit == "rows":
        return _("From here it takes %(stronger)s rows on average to win, against %(played)s.") % values
    return _("On average it leaves %(stronger)s codes, against %(played)s.") % values


def _on_play(known: Known, rows: list[DescribedRow]) -> str:
    if faulted := [row.number for row in rows if row.review.is_faulted]:
        text = ngettext(
            "Row %(rows)s could not be the code. Check that a row fits every hint before you play it.",
            "Rows %(rows)s could not be the code. Check that a row fits every hint before you play it.",
            len(faulted),
        )
        return text % {"rows": known.listed(faulted)}
    if weakest := [row.number for row in rows if not row.cracked and row.review.quality < GOOD]:
        text = ngettext("Row %(rows)s could have done more.", "Rows %(rows)s could have done more.", len(weakest))
        return text % {"rows": known.listed(weakest)}
    if all(row.cracked or row.review.quality >= AS_GOOD for row in rows):
        return _("These guesses were about as strong as the coach's.") if len(rows) > 1 else ""
    return _("Solid guesses, with room for a sharper one here and there.")


def _on_luck(rows: list[DescribedRow]) -> str:
    luck, notable = sum(row.review.luck for row in rows), [row.review.luck for row in rows if row.luck_word]
    if abs(luck) >= 2 * NOTABLE_LUCK and any(one * luck > 0 for one in notable):
        return _("The hints were kinder than usual.") if luck > 0 else _("The hints were meaner than usual.")
    return "" if notable else _("Luck played little part.")
