"""The steps that join what is known of colours with what is known of slots."""

from collections.abc import Iterator

from games.coach.codes import History
from games.coach.facts import Fact
from games.coach.proofs.knowledge import Knowledge
from games.coach.proofs.steps import Form, Step
from games.coach.proofs.sums import joined


def clashes(known: Knowledge) -> list[Step]:
    """Where a supposition has led to facts that cannot all hold. The other steps count on there being none."""
    slots, colours, barred = range(known.level.pegs), range(known.level.colours), known.barred
    empty = [slot for slot in slots if all((slot, colour) in barred for colour in colours)]
    overused = [colour for colour in colours if known.least[colour] > known.most[colour]]
    return [
        *(
            Step(Form.ONLY_COLOUR, (), joined(*(barred[slot, colour] for colour in colours)), (), slot)
            for slot in empty
        ),
        *(Step(Form.FEW_SLOTS, (), joined(known.why_least[one], known.why_most[one]), (), one) for one in overused),
    ]


def by_elimination(known: Knowledge) -> Iterator[Step]:
    slots, colours, barred = range(known.level.pegs), range(known.level.colours), known.barred
    for slot in slots:
        left = [colour for colour in colours if (slot, colour) not in barred]
        if len(left) == 1 and slot not in known.placed:
            premises = joined(*(barred.get((slot, colour), ()) for colour in colours))
            yield Step(Form.ONLY_COLOUR, (), premises, (Fact("at", left[0], slot=slot),), slot)
    for colour in colours:
        left, least, most = (
            [slot for slot in slots if (slot, colour) not in barred],
            known.least[colour],
            known.most[colour],
        )
        premises = joined(*(barred.get((slot, colour), ()) for slot in slots)) if len(left) <= most else ()
        if len(left) <= least > 0:
            facts = tuple(Fact("at", colour, slot=slot) for slot in left if len(left) == least)
            yield Step(Form.ONLY_SLOT, (), joined(known.why_least[colour], premises), facts, colour)
        if least <= len(left) < most:
            yield Step(Form.FEW_SLOTS, (), premises, (Fact("at_most", colour, copies=len(left)),), colour)


def without_misplaced(known: Knowledge, history: History) -> Iterator[Step]:
    """In a row with no misplaced peg, a colour that it has once is either in that slot or not in the code."""
    for number, (pegs, (exact, misplaced)) in enumerate(history, start=1):
        for slot, colour in enumerate(pegs if exact and not misplaced else ()):
            if colour is None or pegs.count(colour) > 1:
                continue
            is_barred, is_in = known.barred.get((slot, colour), ()), known.why_least[colour]
            if is_barred and is_in:
                yield Step(Form.NONE_MISPLACED, (number,), joined(is_in, is_barred))
            elif is_in:
                yield Step(Form.NONE_MISPLACED, (number,), is_in, (Fact("at", colour, slot=slot),))
            elif is_barred:
                yield Step(Form.NONE_MISPLACED, (number,), is_barred, (Fact("at_most", colour, copies=0),))
