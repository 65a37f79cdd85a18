"""Facts and their proofs, in words that someone of ten can check against the board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy, pgettext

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
    steps = [WordedStep(_sentences(known, step, proof, derived), _pegs_of(known, step)) for step in proof.steps]
    text = f"{capfirst(stated(proof.facts))}."
    return Lesson(proof.facts[0].colour, text, source if proof.rows else _("By elimination"), steps, proof.rows)


def clash(known: Known, guess: Guess, number: int, *, played_as: int | None = None) -> str:
    """How a complete guess goes against the hint of that row. One that has been `played_as` a row is called by it."""
    played, hint = known.history[number - 1]
    would = score(tuple(peg or 0 for peg in guess), played)
    if would.exact != hint.exact:
        text = _("row %(row)s would have had %(would)d in the right slot, not %(had)d")
        outcome = text % {"row": known.label(number), "would": would.exact, "had": hint.exact}
    else:
        text = _("row %(row)s would have had %(would)d in the wrong slot, not %(had)d")
        outcome = text % {"row": known.label(number), "would": would.misplaced, "had": hint.misplaced}
    if played_as:
        return _("If row %(row)s were the code, %(outcome)s.") % {"row": known.label(played_as), "outcome": outcome}
    return _("If this were the code, %(outcome)s.") % {"outcome": outcome}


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
    numbers = get_text_list([str(slot) for slot in slots], _("and") if kind == "at" else pgettext("after not", "or"))
    return text % {"colours": colours_named(colours), "slots": numbers, "copies": copies}


def _sentences(known: Known, step: Step, proof: Proof, derived: set[Fact]) -> str:
    if step.form == Form.SUPPOSE:
        return _("Suppose that %(facts)s.") % {"facts": stated(step.facts)}
    told = [fact for fact in step.premises if fact not in derived]
    if not (step.facts or step.rows):  # these facts clash with each other, so all of them are named
        premises = _("Now %(facts)s.") % {"facts": stated(step.premises)}
    else:
        premises = _("We know that %(facts)s.") % {"facts": stated(told)} if told else ""
    ending = _("So %(facts)s.") if step.facts else _("So what we supposed is wrong, and %(facts)s.")
    conclusion = ending % {"facts": stated(step.facts or proof.facts)}
    return " ".join(filter(None, [premises, reason_for(step, _values_of(known, step)), conclusion]))


def _values_of(known: Known, step: Step) -> dict[str, object]:
    values: dict[str, object] = {"pegs": known.level.pegs}
    if step.about is not None:
        values |= {"slot": step.about + 1} if step.form == Form.ONLY_COLOUR else {"colour": colours_named([step.about])}
    if step.form == Form.NONE_MISPLACED:
        values["colour"] = colours_named([(step.facts or step.premises)[0].colour])
    if len(step.rows) == 2:
        old, new = (known.history[number - 1][0] for number in step.rows)
        changed = [str(slot + 1) for slot in range(known.level.pegs) if old[slot] != new[slot]]
        values |= {"gone": _surplus_named(old, new), "new": _surplus_named(new, old)}
        values |= {"slots": _listed(changed), "slots_changed": len(changed)}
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
            slots = _surplus(pegs, other)
        elif step.form in _BY_SLOT:
            slots = [slot for slot in slots if any(fact.colour == pegs[slot] or fact.slot == slot for fact in facts)]
        lit += [f"{number}.{slot + 1}" for slot in slots]
    return " ".join(lit)


def _surplus(pegs: Guess, other: Guess) -> list[int]:
    """The slots of the pegs that the other row has no match for. A peg that stayed where it was is matched first."""
    unmatched = Counter(theirs for own, theirs in zip(pegs, other, strict=True) if own != theirs)
    slots = []
    for slot, (own, theirs) in enumerate(zip(pegs, other, strict=True)):
        if own is not None and own != theirs:
            unmatched[own] -= 1
            slots += [slot] if unmatched[own] < 0 else []
    return slots


def _surplus_named(pegs: Guess, other: Guess) -> str:
    """With their numbers, since a row may keep one red and lose another."""
    copies = Counter(pegs[slot] or 0 for slot in _surplus(pegs, other))
    text = ngettext_lazy("%(count)d %(colour)s peg", "%(count)d %(colour)s pegs", "count")
    return _listed(
        [text % {"count": count, "colour": palette()[colour].name.lower()} for colour, count in copies.items()]
    )


def _listed(words: list[str]) -> str:
    return str(get_text_list(words, _("and")))
