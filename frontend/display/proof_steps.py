"""The reason that each form of step gives, with places for its numbers.

A sentence names what it speaks of, and never relies on which pegs are lit. tests/support/claims.py has a check
for each, and fails on one that it does not know.
"""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.coach.proofs.steps import Form, Step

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
    Form.NONE_MISPLACED: _(
        "Row %(row)s has none in a wrong slot, so %(colour)s is either in place there or not in the code."
    ),
    Form.ONLY_COLOUR: _("Only one colour is left for slot %(slot)d."),
    Form.ONLY_SLOT: _("There is nowhere else for %(colour)s to go."),
    Form.FEW_SLOTS: _("There is no other slot that %(colour)s could take."),
    Form.CODE_FULL: _("The code has only %(pegs)d pegs."),
    Form.CODE_NEEDS: _("The code needs %(pegs)d pegs, and nothing else is left to fill it."),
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
    Form.REST_FULL: _(
        "Row %(row)s found %(counted)d of the code's pegs. With these others, the code would have more than %(pegs)d."
    ),
    Form.REST_NEEDS: _(
        "Row %(row)s found %(counted)d of the code's pegs, and too little is left outside it to make %(pegs)d."
    ),
    Form.NONE_PLACED: _TOO_MANY_PLACED,
    Form.PLACED_FULL: _TOO_MANY_PLACED,
    Form.ALL_PLACED: _TOO_FEW_PLACED,
    Form.PLACED_NEEDS: _TOO_FEW_PLACED,
    Form.NONE_MISPLACED: _("Then row %(row)s would have a peg in a wrong slot, and it has none."),
    Form.ONLY_COLOUR: _("Then no colour is left for slot %(slot)d."),
    Form.ONLY_SLOT: _("Then there is no room for %(colour)s."),
    Form.FEW_SLOTS: _("That cannot all be true."),
    Form.CODE_FULL: _("That makes more than the code's %(pegs)d pegs."),
    Form.CODE_NEEDS: _("That leaves too little to fill the code's %(pegs)d slots."),
}


def reason_for(step: Step, values: Mapping[str, object]) -> str:
    if step.form in (Form.COMPARE_COLOURS, Form.COMPARE_SLOTS):
        compare = _colours_compared if step.form == Form.COMPARE_COLOURS else _slots_compared
        sentences = [*compare(values), *([] if step.facts else [_("That could not have happened.")])]
        return " ".join(map(str, sentences)) % values
    if not step.facts:
        return str(_IMPOSSIBLE[step.form]) % values
    if step.form == Form.FEW_SLOTS and step.facts[0].copies == 0:
        return _("There is no slot left for %(colour)s.") % values
    if step.form == Form.REST_FULL and not values["rest"]:
        return _("Row %(row)s found all of the code's pegs.") % values
    return str(_REASONS[step.form]) % values


def _colours_compared(values: Mapping[str, object]) -> list[object]:
    if values["gone"] and values["new"]:
        change = _("Row %(other_row)s has the colours of row %(row)s, with %(new)s in place of %(gone)s.")
    elif values["new"]:
        change = _("Row %(other_row)s has the colours of row %(row)s, and also %(new)s.")
    else:
        change = _("Row %(other_row)s has the colours of row %(row)s, without %(gone)s.")
    if values["counted"] == values["other_counted"]:
        return [change, _("Both hints count %(counted)d.")]
    return [
        change,
        _("The hint of row %(row)s counts %(counted)d, and that of row %(other_row)s counts %(other_counted)d."),
    ]


def _slots_compared(values: Mapping[str, object]) -> list[object]:
    change = ngettext(
        "Rows %(row)s and %(other_row)s differ only in slot %(slots)s.",
        "Rows %(row)s and %(other_row)s differ only in slots %(slots)s.",
        int(str(values["slots_changed"])),
    )
    if values["exact"] == values["other_exact"]:
        return [change, _("Both have %(exact)d in the right slot.")]
    return [change, _("The first has %(exact)d in the right slot, and the second has %(other_exact)d.")]
