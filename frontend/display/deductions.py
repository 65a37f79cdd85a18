"""Facts and their reasons, in words that someone of twelve can follow."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.display.wording import palette
from games.coach import Fact, History
from games.coach.reasoning import Form, changed_slot, form_of
from games.rules import Guess, Level, score


class Lesson(NamedTuple):
    colour: int
    text: str
    source: str
    why: str
    rows: tuple[int, ...]


class Known(NamedTuple):
    """A board's rows. Its free ones come first, and are named by letters."""

    level: Level
    history: History
    free: int

    def label(self, number: int) -> str:
        if number > self.free:
            return str(number - self.free)
        laps, letter = divmod(number - 1, len(ascii_uppercase))
        return ascii_uppercase[letter] * (laps + 1)

    def listed(self, numbers: Iterable[int]) -> str:
        return str(get_text_list([self.label(number) for number in numbers], _("and")))


def lesson(known: Known, fact: Fact) -> Lesson:
    values = {"colour": palette()[fact.colour].name.lower(), "slot": (fact.slot or 0) + 1, "copies": fact.copies}
    source = ngettext("From row %(rows)s", "From rows %(rows)s", len(fact.rows)) % {"rows": known.listed(fact.rows)}
    return Lesson(fact.colour, str(capfirst(_claim(fact) % values)), source, _why(known, fact, values), fact.rows)


def clash(known: Known, guess: Guess, number: int) -> str:
    """How a complete guess goes against the hint of that row."""
    played, hint = known.history[number - 1]
    would = score(tuple(peg or 0 for peg in guess), played)
    if would.exact != hint.exact:
        text = _("If this were the code, row %(row)s would have had %(would)d in the right slot, not %(had)d.")
        return text % {"row": known.label(number), "would": would.exact, "had": hint.exact}
    text = _("If this were the code, row %(row)s would have had %(would)d in the wrong slot, not %(had)d.")
    return text % {"row": known.label(number), "would": would.misplaced, "had": hint.misplaced}


def _claim(fact: Fact) -> str:
    if fact.copies is None:
        return _("%(colour)s is in slot %(slot)d.") if fact.kind == "at" else _("%(colour)s is not in slot %(slot)d.")
    if fact.kind == "at_least":
        several = _("%(colour)s is in the code at least %(copies)d times.")
        return _("%(colour)s is in the code.") if fact.copies == 1 else several
    few = {0: _("%(colour)s is not in the code."), 1: _("%(colour)s is in the code once at most.")}
    return few.get(fact.copies, _("%(colour)s is in the code %(copies)d times at most."))


def _why(known: Known, fact: Fact, values: dict[str, object]) -> str:
    rows = [known.history[number - 1] for number in fact.rows]
    values = values | {"rows": known.listed(fact.rows), "found": sum(rows[0][1])}
    form = form_of(known.level, known.history, fact)
    if form is None:
        return (
            ngettext(
                "No other choice fits the hint of row %(rows)s.",
                "No other choice fits the hints of rows %(rows)s together.",
                len(rows),
            )
            % values
        )
    if len(rows) == 1:
        return _reasons()[form] % values
    slot = changed_slot(rows[0][0], rows[1][0]) or 0
    change = _("Rows %(rows)s differ only in slot %(slot)d.") % (values | {"slot": slot + 1})
    return f"{change} {_reasons()[form] % values}"


def _reasons() -> dict[Form, str]:
    return {
        Form.NO_MARKERS: _("No peg of row %(rows)s counted, so none of its colours is in the code."),
        Form.ALL_IN_PLACE: _("Every peg of row %(rows)s was in the right slot."),
        Form.ONE_COLOUR: _("Row %(rows)s has only %(colour)s, so its hint counts the pegs of that colour: %(found)d."),
        Form.ALL_FOUND: _("Every peg of row %(rows)s counted, so they are all in the code."),
        Form.NO_ROOM_LEFT: _("Row %(rows)s has all the pegs of the code, so there is no room for any other."),
        Form.NONE_IN_PLACE: _(
            "Row %(rows)s has %(colour)s in slot %(slot)d, and none of its pegs was in the right slot."
        ),
        Form.THE_REST: _(
            "Only %(found)d of row %(rows)s's colours counted, so the code needs every colour that it leaves out."
        ),
        Form.LITTLE_ROOM_LEFT: _(
            "Row %(rows)s found %(found)d of the code's pegs without %(colour)s, "
            "which leaves room for no more than %(copies)d."
        ),
        Form.FEW_COUNTED: _(
            "Row %(rows)s has %(colour)s more often than that, and only %(found)d of its pegs counted."
        ),
        Form.MANY_COUNTED: _("In row %(rows)s, more pegs counted than its other colours could explain."),
        Form.CHANGE_PLACED_ONE: _("With %(colour)s there, one more peg was in the right slot."),
        Form.CHANGE_UNPLACED_ONE: _("With %(colour)s there, one peg fewer was in the right slot."),
        Form.CHANGE_PLACED_NONE: _("With %(colour)s there, no more pegs were in the right slot."),
        Form.CHANGE_FOUND_ONE: _("With %(colour)s there, one more peg counted."),
        Form.CHANGE_LOST_ONE: _("With %(colour)s there, one peg fewer counted, so that peg is not needed."),
    }
