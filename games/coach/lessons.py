"""Of all that a row made certain, the few facts that are worth telling."""

from games.coach.codes import History
from games.coach.evidence import Evidence
from games.coach.facts import Fact, claims, proved
from games.rules import Level

MOST = 4


def lessons(evidence: Evidence, rows: int, known: int) -> list[Fact]:
    """What the first `rows` prove and the first `known` did not: simplest first, and none implied by another."""
    level, old = evidence.level, set(claims(evidence, known))
    new = [proved(evidence, claim, rows) for claim in claims(evidence, rows) if claim not in old]
    # A fact that follows from one that is no harder to prove says nothing of its own.
    strongest = [
        fact
        for fact in new
        if not any(
            len(other.rows) <= len(fact.rows) and implies(level, other, fact) and not implies(level, fact, other)
            for other in new
        )
    ]
    chosen: list[Fact] = []
    for fact in sorted(strongest, key=lambda fact: (len(fact.rows), _dullness(fact))):
        if not any(implies(level, other, fact) or implies(level, fact, other) for other in chosen):
            chosen.append(fact)
    return chosen[:MOST]


def next_lesson(level: Level, history: History) -> Fact | None:
    """The simplest fact from the latest row that gave any."""
    evidence = Evidence(level, history)
    found = (lessons(evidence, rows, rows - 1) for rows in range(len(history), 0, -1))
    return next((facts[0] for facts in found if facts), None)


def implies(level: Level, fact: Fact, other: Fact) -> bool:
    """Whether `other` holds for every secret of the level for which `fact` does."""
    least, most = _bounds(level, fact)
    colour, same_slot = other.colour, fact.slot == other.slot
    if other.kind == "at_least":
        return least[colour] >= (other.copies or 0)
    if other.kind == "at_most":
        return most[colour] <= (other.copies or 0)
    if other.kind == "at":
        rest = [fact._replace(kind="not_at", colour=rival, slot=other.slot) for rival in range(level.colours)]
        return all(implies(level, fact, claim) for claim in rest if claim.colour != colour)
    if fact.kind == "at":
        return same_slot if fact.colour != colour else not same_slot and most[colour] == 1
    return most[colour] == 0 or (fact.kind, fact.colour, same_slot) == ("not_at", colour, True)


def _bounds(level: Level, fact: Fact) -> tuple[list[int], list[int]]:
    """On each colour's copies, given the fact and that a code has just so many pegs."""
    least, most = [0] * level.colours, [min(level.max_repeats, level.pegs)] * level.colours
    if fact.kind in ("at", "at_least"):
        least[fact.colour] = fact.copies or 1
    else:
        most[fact.colour] = min(most[fact.colour], level.pegs - 1 if fact.copies is None else fact.copies)
    return (
        [max(low, level.pegs - sum(most) + high) for low, high in zip(least, most, strict=True)],
        [min(high, level.pegs - sum(least) + low) for low, high in zip(least, most, strict=True)],
    )


def _dullness(fact: Fact) -> tuple[int, int]:
    order = ["at", "absent", "at_least", "not_at", "at_most"]
    return order.index("absent" if fact.copies == 0 else fact.kind), fact.copies or 0
