"""The common forms of reasoning, by which a fact's proof can be told in a sentence."""

from collections.abc import Iterator
from enum import StrEnum, auto

from games.coach.codes import History
from games.coach.facts import Fact
from games.rules import Guess, Hint, Level


class Form(StrEnum):
    NO_MARKERS = auto()
    ALL_IN_PLACE = auto()
    ONE_COLOUR = auto()
    ALL_FOUND = auto()
    NO_ROOM_LEFT = auto()
    NONE_IN_PLACE = auto()
    THE_REST = auto()
    LITTLE_ROOM_LEFT = auto()
    FEW_COUNTED = auto()
    MANY_COUNTED = auto()
    CHANGE_PLACED_ONE = auto()
    CHANGE_UNPLACED_ONE = auto()
    CHANGE_PLACED_NONE = auto()
    CHANGE_FOUND_ONE = auto()
    CHANGE_LOST_ONE = auto()


def form_of(level: Level, history: History, fact: Fact) -> Form | None:
    """Only a form that by itself gives exactly this fact. Otherwise there is no short reason to tell."""
    rows = [history[number - 1] for number in fact.rows]
    found = _from_one(level, *rows[0]) if len(rows) == 1 else _from_two(*rows) if len(rows) == 2 else ()
    return next((form for form, conclusion in found if conclusion == fact._replace(rows=())), None)


def changed_slot(first: Guess, second: Guess) -> int | None:
    changed = [slot for slot, (before, after) in enumerate(zip(first, second, strict=True)) if before != after]
    return changed[0] if len(changed) == 1 else None


def _from_one(level: Level, pegs: Guess, hint: Hint) -> Iterator[tuple[Form, Fact]]:
    placed = [(slot, peg) for slot, peg in enumerate(pegs) if peg is not None]
    colours, found = {peg for _, peg in placed}, hint.exact + hint.misplaced
    unused = set(range(level.colours)) - colours
    for slot, colour in placed:
        if found == 0:
            yield Form.NO_MARKERS, Fact("at_most", colour, copies=0)
        if hint.exact == len(placed):
            yield Form.ALL_IN_PLACE, Fact("at", colour, slot=slot)
        if len(colours) == 1:
            yield Form.ONE_COLOUR, Fact("at_least", colour, copies=found)
        if len(colours) == 1 and found < len(placed):
            yield Form.ONE_COLOUR, Fact("at_most", colour, copies=found)
        if found == len(placed):
            yield Form.ALL_FOUND, Fact("at_least", colour, copies=pegs.count(colour))
        if hint.exact == 0:
            yield Form.NONE_IN_PLACE, Fact("not_at", colour, slot=slot)
        if 0 < found < pegs.count(colour):
            yield Form.FEW_COUNTED, Fact("at_most", colour, copies=found)
        if (beyond_the_others := found - len(placed) + pegs.count(colour)) > 0:
            yield Form.MANY_COUNTED, Fact("at_least", colour, copies=beyond_the_others)
    for colour in range(level.colours):
        if found == level.pegs:
            yield Form.NO_ROOM_LEFT, Fact("at_most", colour, copies=pegs.count(colour))
        if colour in unused and level.max_repeats == 1 and level.pegs - found == len(unused):
            yield Form.THE_REST, Fact("at_least", colour, copies=1)
        if colour in unused:
            yield Form.LITTLE_ROOM_LEFT, Fact("at_most", colour, copies=level.pegs - found)


def _from_two(*rows: tuple[Guess, Hint]) -> Iterator[tuple[Form, Fact]]:
    slot = changed_slot(rows[0][0], rows[1][0])
    for (pegs, hint), (_, other) in (rows, rows[::-1]):
        if slot is None or (colour := pegs[slot]) is None:
            continue
        if hint.exact > other.exact:
            yield Form.CHANGE_PLACED_ONE, Fact("at", colour, slot=slot)
        else:
            form = Form.CHANGE_PLACED_NONE if hint.exact == other.exact else Form.CHANGE_UNPLACED_ONE
            yield form, Fact("not_at", colour, slot=slot)
        if sum(hint) > sum(other):
            yield Form.CHANGE_FOUND_ONE, Fact("at_least", colour, copies=pegs.count(colour))
        elif sum(hint) < sum(other):
            yield Form.CHANGE_LOST_ONE, Fact("at_most", colour, copies=pegs.count(colour) - 1)
