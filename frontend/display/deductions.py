"""Facts and their proofs, in words that someone of ten can check against the board."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from frontend.display.proof_steps import reason_for
from frontend.display.wording import palette
from games.coach import Fact, History
from games.coach.proofs.steps import Form, Proof, Step
from games.rules import Guess, Level, score

_BY_SLOT = (Form.NONE_PLACED, Form.PLACED_FULL, Form.PLACED_NEEDS, Form.NONE_MISPLACED)


class WordedStep(NamedTuple):
    text: str
    pegs: str  # to light up, each as row.slot


class Lesson(NamedTuple):
    colour: int
    text: str
    source: str
    steps: list[WordedStep]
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
        return _listed([self.label(number) for number in numbers])


def lesson(known: Known, proof: Proof) -> Lesson:
    source = ngettext("From row %(rows)s", "From rows %(rows)s", len(proof.rows)) % {"rows": known.listed(proof.rows)}
    derived = {fact for step in proof.steps for fact in step.facts}
    steps = [WordedStep(_sentences(known, step, derived), _pegs_of(known, step)) for step in proof.steps]
    text = f"{capfirst(stated(proof.facts))}."
    return Lesson(proof.facts[0].colour, text, source if proof.rows else _("By elimination"), steps, proof.rows)


def clash(known: Known, guess: Guess, number: int) -> str:
    """How a complete guess goes against the hint of that row."""
    played, hint = known.history[number - 1]
    would = score(tuple(peg or 0 for peg in guess), played)
    if would.exact != hint.exact:
        text = _("If this were the code, row %(row)s would have had %(would)d in the right slot, not %(had)d.")
        return text % {"row": known.label(number), "would": would.exact, "had": hint.exact}
    text = _("If this were the code, row %(row)s would have had %(would)d in the wrong slot, not %(had)d.")
    return text % {"row": known.label(number), "would": would.misplaced, "had": hint.misplaced}


def stated(facts: Sequence[Fact]) -> str:
    """As part of a sentence. Facts that differ only in their colours, or only in their slots, are said at one go."""
    slots: defaultdict[tuple[str, int, int | None], list[int]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: fact.slot or 0):
        slots[fact.kind, fact.colour, fact.copies] += [] if fact.slot is None else [fact.slot + 1]
    colours = defaultdict(list)
    for (kind, colour, copies), numbers in slots.items():
        colours[kind, copies, tuple(numbers)].append(colour)
    clauses = [_clause(*key, sorted(some)) for key, some in colours.items()]
    return _listed(clauses) if len(clauses) == len(facts) else "; ".join(clauses)


def colours_named(colours: Iterable[int]) -> str:
    # Translators: a colour as the subject of a sentence, with its article if it needs one.
    subject = pgettext("colour", "%(colour)s")
    return _listed([subject % {"colour": palette()[colour].name.lower()} for colour in colours])


def _clause(kind: str, copies: int | None, slots: tuple[int, ...], colours: list[int]) -> str:
    count = len(colours)
    if kind == "at":
        text = ngettext("%(colours)s is in slot %(slots)s", "%(colours)s is in slots %(slots)s", len(slots))
    elif kind == "not_at":
        text = ngettext("%(colours)s is not in slot %(slots)s", "%(colours)s are not in slot %(slots)s", count)
    elif (kind, copies) == ("at_least", 1):
        text = ngettext("%(colours)s is in the code", "%(colours)s are in the code", count)
    elif kind == "at_least":
        text = ngettext(
            "%(colours)s appears at least %(copies)d times", "%(colours)s each appear at least %(copies)d times", count
        )
    elif copies == 0:
        text = ngettext("%(colours)s is not in the code", "%(colours)s are not in the code", count)
    elif copies == 1:
        text = ngettext("%(colours)s appears once at most", "%(colours)s each appear once at most", count)
    else:
        text = ngettext(
            "%(colours)s appears %(copies)d times at most", "%(colours)s each appear %(copies)d times at most", count
        )
    numbers = get_text_list([str(slot) for slot in slots], _("and") if kind == "at" else _("or"))
    return text % {"colours": colours_named(colours), "slots": numbers, "copies": copies}


def _sentences(known: Known, step: Step, derived: set[Fact]) -> str:
    if step.form == Form.SUPPOSE:
        return _("Suppose that %(facts)s.") % {"facts": stated(step.facts)}
    told = [fact for fact in step.premises if fact not in derived]
    parts = [
        _("We know that %(facts)s.") % {"facts": stated(told)} if told else "",
        reason_for(step) % _values_of(known, step),
        _("So %(facts)s.") % {"facts": stated(step.facts)} if step.facts else _("So what we supposed is wrong."),
    ]
    return " ".join(filter(None, parts))


def _values_of(known: Known, step: Step) -> dict[str, object]:
    values: dict[str, object] = {"pegs": known.level.pegs}
    if step.about is not None:
        values |= {"slot": step.about + 1} if step.form == Form.ONLY_COLOUR else {"colour": colours_named([step.about])}
    for number, prefix in zip(step.rows, ("", "other_"), strict=False):
        exact, misplaced = known.history[number - 1][1]
        found = {
            "row": known.label(number),
            "exact": exact,
            "counted": exact + misplaced,
            "rest": known.level.pegs - exact - misplaced,
        }
        values |= {prefix + name: value for name, value in found.items()}
    return values


def _pegs_of(known: Known, step: Step) -> str:
    """Those that it speaks of."""
    rows = [known.history[number - 1][0] for number in step.rows]
    facts = (*step.premises, *step.facts)
    lit = []
    for number, pegs, other in zip(step.rows, rows, reversed(rows), strict=True):
        slots = [slot for slot, peg in enumerate(pegs) if peg is not None]
        if step.form == Form.COMPARE_SLOTS:
            slots = [slot for slot in slots if pegs[slot] != other[slot]]
        elif step.form == Form.COMPARE_COLOURS:
            slots = [slot for slot in slots if pegs.count(pegs[slot]) > other.count(pegs[slot])]
        elif step.form in _BY_SLOT:
            slots = [slot for slot in slots if any(fact.colour == pegs[slot] or fact.slot == slot for fact in facts)]
        lit += [f"{number}.{slot + 1}" for slot in slots]
    return " ".join(lit)


def _listed(words: list[str]) -> str:
    return str(get_text_list(words, _("and")))
