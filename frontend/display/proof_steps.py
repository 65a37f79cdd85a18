"""The reason that each form of step gives, with places for its numbers."""

from django.utils.translation import gettext_lazy as _

from games.coach.proofs.steps import Form, Step

_COLOURS_COMPARED = _(
    "Apart from the lit pegs, rows %(row)s and %(other_row)s have the same colours. "
    "The pegs that counted went from %(counted)d to %(other_counted)d."
)
_SLOTS_COMPARED = _(
    "Rows %(row)s and %(other_row)s differ only in the lit pegs. "
    "The pegs in the right slot went from %(exact)d to %(other_exact)d."
)
_REASONS = {
    Form.NOTHING_COUNTED: _("No peg of row %(row)s counted."),
    Form.ALL_COUNTED: _("Every peg of row %(row)s counted."),
    Form.COUNTED_FULL: _("The hint of row %(row)s counts only %(counted)d."),
    Form.COUNTED_NEEDS: _("The hint of row %(row)s counts %(counted)d, and there is no other way to reach that."),
    Form.REST_FULL: _(
        "Row %(row)s found %(counted)d of the code's %(pegs)d pegs, which leaves room for %(rest)d more."
    ),
    Form.REST_NEEDS: _(
        "Row %(row)s found only %(counted)d of the code's %(pegs)d pegs, and the rest must come from outside it."
    ),
    Form.NONE_PLACED: _("No peg of row %(row)s was in the right slot."),
    Form.ALL_PLACED: _("Every peg of row %(row)s was in the right slot."),
    Form.PLACED_FULL: _("Row %(row)s has %(exact)d in the right slot, and we know which."),
    Form.PLACED_NEEDS: _("Row %(row)s has %(exact)d in the right slot, and its other pegs are ruled out."),
    Form.NONE_MISPLACED: _("Row %(row)s has none in a wrong slot, so each peg is either in place or not in the code."),
    Form.ONLY_COLOUR: _("Only one colour is left for slot %(slot)d."),
    Form.ONLY_SLOT: _("There is nowhere else for %(colour)s to go."),
    Form.FEW_SLOTS: _("There is no other slot that %(colour)s could take."),
    Form.CODE_FULL: _("The code has only %(pegs)d pegs."),
    Form.CODE_NEEDS: _("The code needs %(pegs)d pegs, and nothing else is left to fill it."),
    Form.COMPARE_COLOURS: _COLOURS_COMPARED,
    Form.COMPARE_SLOTS: _SLOTS_COMPARED,
}
_TOO_MANY_COUNT = _("Then the hint of row %(row)s would count more than %(counted)d.")
_TOO_FEW_COUNT = _("Then the hint of row %(row)s could not count %(counted)d.")
_TOO_MANY_PLACED = _("Then row %(row)s would have more than %(exact)d in the right slot.")
_TOO_FEW_PLACED = _("Then row %(row)s could not have %(exact)d in the right slot.")
_IMPOSSIBLE = {
    Form.NOTHING_COUNTED: _TOO_MANY_COUNT,
    Form.COUNTED_FULL: _TOO_MANY_COUNT,
    Form.ALL_COUNTED: _TOO_FEW_COUNT,
    Form.COUNTED_NEEDS: _TOO_FEW_COUNT,
    Form.REST_FULL: _("Row %(row)s found %(counted)d pegs. With these others, the code would have more than %(pegs)d."),
    Form.REST_NEEDS: _("Row %(row)s found %(counted)d pegs, and too little is left outside it to make %(pegs)d."),
    Form.NONE_PLACED: _TOO_MANY_PLACED,
    Form.PLACED_FULL: _TOO_MANY_PLACED,
    Form.ALL_PLACED: _TOO_FEW_PLACED,
    Form.PLACED_NEEDS: _TOO_FEW_PLACED,
    Form.NONE_MISPLACED: _("Then row %(row)s would have a peg in a wrong slot, and it has none."),
    Form.ONLY_COLOUR: _("Then no colour is left for slot %(slot)d."),
    Form.ONLY_SLOT: _("Then there is no room for %(colour)s."),
    Form.FEW_SLOTS: _("Then %(colour)s would appear more often than it can."),
    Form.CODE_FULL: _("That makes more than the code's %(pegs)d pegs."),
    Form.CODE_NEEDS: _("That leaves too little to fill the code's %(pegs)d slots."),
}


def reason_for(step: Step) -> str:
    if step.facts:
        return str(_REASONS[step.form])
    return str(_IMPOSSIBLE.get(step.form) or f"{_REASONS[step.form]} {_('That could not have happened.')}")
