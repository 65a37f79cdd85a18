"""Reads the coach's English as a player would, and holds each sentence against the rows on the screen.

It shares no code with the coach, and refuses a sentence that it cannot check.
"""

import re
from collections import Counter
from html import unescape
from itertools import product

COLOURS = ["red", "yellow", "blue", "orange", "violet", "green", "brown", "black", "grey", "pink"]
_COLOUR = f"(?:{'|'.join(COLOURS)})"
_CLAUSE = re.compile(
    rf"({_COLOUR}(?:(?:, | and ){_COLOUR})*) (?:(?:is|are) (not )?in (?:(the code)|slots? (\d(?:(?:, | and | or )\d)*))"
    r"|(?:each )?appears? (?:at least (\d) times|(once|\d times) at most))"
)
_ROW = re.compile(
    r'"number">(\w+)</span><span class="pegs" role="img" aria-label="([^"]+)".*?Exact: (\d)\. Misplaced: (\d)', re.S
)


def hint_of(code, row):
    exact = sum(one == other for one, other in zip(code, row, strict=True))
    return exact, (Counter(code) & Counter(row)).total() - exact


def pegs_in(label):
    return tuple(None if name == "empty" else COLOURS.index(name) for name in label.lower().split(", "))


def rows_in(html):
    """By their labels: pegs, exact and misplaced."""
    return {label: (pegs_in(pegs), int(exact), int(misplaced)) for label, pegs, exact, misplaced in _ROW.findall(html)}


def steps_in(html):
    """Each one's text, and its lit pegs as a row's position and a slot."""
    found = re.findall(r'<li data-pegs="([^"]*)">\s*<button type="button">(.*?)</button>', html, re.S)
    return [(unescape(text), [tuple(map(int, peg.split("."))) for peg in lit.split()]) for lit, text in found]


def facts_in(text):
    """As a test of a code."""
    assert re.fullmatch(r"(?:[,; ]|and)*", _CLAUSE.sub("", text.lower())), f"Not a list of facts: {text}"

    def holds(code):
        for colours, negated, in_code, slots, least, most in _CLAUSE.findall(text.lower()):
            for colour in map(COLOURS.index, re.findall(_COLOUR, colours)):
                copies = code.count(colour)
                is_true = [(code[int(slot) - 1] == colour) != bool(negated) for slot in re.findall(r"\d", slots)]
                is_true += [bool(copies) != bool(negated)] if in_code else []
                is_true += [copies >= int(least)] if least else []
                is_true += [copies <= (1 if most == "once" else int(most[0]))] if most else []
                if not all(is_true):
                    return False
        return True

    return holds


class Screen:
    """The rows that are in view, and every code that the level allows."""

    def __init__(self, level, rows):
        self.level, self.rows, self.seen = level, rows, Counter()
        every = product(range(level.colours), repeat=level.pegs)
        self.every = [code for code in every if max(Counter(code).values()) <= level.max_repeats]
        self.codes = self.fitting(rows)

    def fitting(self, labels, codes=None):
        rows = [self.rows[label] for label in labels]
        return [
            code
            for code in (self.every if codes is None else codes)
            if all(hint_of(code, pegs) == (e, m) for pegs, e, m in rows)
        ]

    def check_fact(self, text):
        assert all(map(facts_in(text.rstrip(".")), self.codes)), f"Not certain: {text}"

    def check_proof(self, steps):
        """Each step follows from the rows that it names and the facts that have been stated, and from nothing else."""
        self.stated, self.is_supposing = self.every, False
        for text, lit in steps:
            self.named, self.lit = [], lit
            for sentence in re.split(r"(?<=\.) (?=[A-Z])", text):
                self._check(sentence)
            labels = list(self.rows)
            assert {labels[row - 1] for row, _ in lit or ()} <= set(self.named), f"A row is lit but not named: {text}"
        assert not self.is_supposing, "A supposition is never concluded"

    def check_clash(self, sentence, this=None):
        found = re.fullmatch(
            r"If (?:this|row (\w+)) were the code, row (\w+) would have had (\d) in the (right|wrong) slot, not (\d)\.",
            sentence,
        )
        pegs, *hint = self.rows[found[2]]
        would, side = hint_of(self.rows[found[1]][0] if found[1] else this, pegs), found[4] == "wrong"
        assert (would[side], hint[side]) == (int(found[3]), int(found[5])), sentence
        assert found[3] != found[5]

    def _check(self, sentence):
        self.named += [
            label
            for pair in re.findall(r"[Rr]ows? (\d+|[A-Z]+)\b(?: and (\d+|[A-Z]+)\b)?", sentence)
            for label in pair
            if label
        ]
        for pattern, is_true in self._claims().items():
            if found := re.fullmatch(pattern + r"\.", sentence):
                values = [
                    self.rows[value] if name.startswith("row") else int(value) if value.isdigit() else value
                    for name, value in found.groupdict().items()
                ]
                assert is_true(*values), f"False: {sentence} {self.rows}"
                self.seen[pattern] += 1
                return
        raise AssertionError(f"No check for: {sentence}")

    def _claims(self):
        row, other, n, m = r"(?P<row>\w+)", r"(?P<row2>\w+)", r"(?P<n>\d)", r"(?P<m>\d)"
        pegs, colour, facts = self.level.pegs, f"(?P<colour>{_COLOUR})", "(?P<facts>.+)"

        found_n = f"Row {row} found {n} of the code's"

        def counted(one):
            return one[1] + one[2]

        def filled(one):
            return sum(peg is not None for peg in one[0])

        def always(test):
            return all(map(test, self.stated))

        def hints(one):
            return [hint_of(code, one[0]) for code in self.stated]

        def two():
            return [self.rows[label] for label in self.named[-2:]]

        return {
            f"Suppose that {facts}": self._suppose,
            f"We know that {facts}": lambda text: all(map(facts_in(text), self.codes)) and self._state(text),
            f"Now {facts}": self._now,
            f"So what we supposed is wrong, and {facts}": self._conclude,
            f"So {facts}": lambda text: (
                all(map(facts_in(text), self.fitting(self.named, self.stated))) and self._state(text)
            ),
            f"No peg of row {row} counted": lambda one: counted(one) == 0,
            f"Every peg of row {row} counted": lambda one: counted(one) == filled(one),
            f"The hint of row {row} counts only {n}": lambda one, count: counted(one) == count,
            f"The hint of row {row} counts {n}, and there is no other way to reach that": lambda one, count: (
                counted(one) == count
            ),
            f"Row {row} found all of the code's pegs": lambda one: counted(one) == pegs,
            f"{found_n} {pegs} pegs, which leaves room for {m} more": lambda one, count, rest: (
                (count, rest) == (counted(one), pegs - count) and rest > 0
            ),
            f"Row {row} found only {n} of the code's {pegs} pegs, and the rest must come from outside it": (
                lambda one, count: counted(one) == count < pegs
            ),
            f"No peg of row {row} was in the right slot": lambda one: one[1] == 0,
            f"Every peg of row {row} was in the right slot": lambda one: one[1] == filled(one),
            f"Row {row} has {n} in the right slot, and we know which": lambda one, count: (
                one[1] == count and all(exact >= count for exact, _ in hints(one))
            ),
            f"Row {row} has {n} in the right slot, and its other pegs are ruled out": lambda one, count: (
                one[1] == count and all(exact <= count for exact, _ in hints(one))
            ),
            f"Row {row} has none in a wrong slot, so {colour} is either in place there or not in the code": (
                lambda one, name: one[2] == 0 and one[0].count(COLOURS.index(name)) == 1
            ),
            f"Only one colour is left for slot {n}": lambda slot: len({code[slot - 1] for code in self.stated}) <= 1,
            f"There is nowhere else for {colour} to go": lambda name: (
                len({tuple(peg == COLOURS.index(name) for peg in code) for code in self.stated}) <= 1
            ),
            f"There is no slot left for {colour}": lambda name: always(lambda code: COLOURS.index(name) not in code),
            f"There is no other slot that {colour} could take": lambda name: always(
                lambda code: code.count(COLOURS.index(name)) < self.level.max_repeats
            ),
            f"The code has only {n} pegs": lambda count: count == pegs,
            f"The code needs {n} pegs, and nothing else is left to fill it": lambda count: count == pegs,
            f"Row {row} has the colours of row {other}, with (?P<new>.+) in place of (?P<gone>.+)": self._differ,
            f"Row {row} has the colours of row {other}, and also (?P<new>.+)": lambda one, old, new: self._differ(
                one, old, new, ""
            ),
            f"Row {row} has the colours of row {other}, without (?P<gone>.+)": lambda one, old, gone: self._differ(
                one, old, "", gone
            ),
            f"Both hints count {n}": lambda count: [*map(counted, two())] == [count, count],
            f"The hint of row {row} counts {n}, and that of row {other} counts {m}": lambda one, old, later, new: (
                counted(one) == old != new == counted(later)
            ),
            f"Rows {row} and {other} differ only in slots? (?P<slots>.+)": self._differ_in_slots,
            f"Both have {n} in the right slot": lambda count: [one[1] for one in two()] == [count, count],
            f"The first has {n} in the right slot, and the second has {m}": lambda old, new: (
                [one[1] for one in two()] == [old, new] and old != new
            ),
            f"Then the hint of row {row} would count more than {n}": lambda one, count: (
                counted(one) == count and all(sum(hint) > count for hint in hints(one))
            ),
            f"Then the hint of row {row} could not count {n}": lambda one, count: (
                counted(one) == count and all(sum(hint) != count for hint in hints(one))
            ),
            f"Then row {row} would have more than {n} in the right slot": lambda one, count: (
                one[1] == count and all(exact > count for exact, _ in hints(one))
            ),
            f"Then row {row} could not have {n} in the right slot": lambda one, count: (
                one[1] == count and all(exact != count for exact, _ in hints(one))
            ),
            f"Then row {row} would have a peg in a wrong slot, and it has none": lambda one: (
                one[2] == 0 and all(misplaced for _, misplaced in hints(one))
            ),
            f"{found_n} pegs(?:, and too little is left outside it to make {pegs})?": lambda one, count: (
                counted(one) == count
            ),
            rf"(?:With these others, the code would have more than {pegs}|That could not have happened"
            r"|That cannot all be true"
            rf"|Then no colour is left for slot \d|Then there is no room for {_COLOUR}"
            rf"|That makes more than the code's {pegs} pegs"
            rf"|That leaves too little to fill the code's {pegs} slots)": self._is_impossible,
        }

    def _state(self, text):
        self.stated = list(filter(facts_in(text), self.stated))
        return True

    def _suppose(self, text):
        self.is_supposing, self.supposed = True, facts_in(text)
        return self._state(text)

    def _now(self, text):
        """Facts that were told before this proof, or follow from its supposition."""
        return all(facts_in(text)(code) for code in self.codes if code in self.stated) and self._state(text)

    def _is_impossible(self):
        return self.is_supposing and not self.fitting(self.named, self.stated)

    def _conclude(self, text):
        was_impossible, self.is_supposing = self._is_impossible(), False
        return was_impossible and all(facts_in(text)(code) != self.supposed(code) for code in self.every)

    def _lit_in(self, row):
        position = [one is row for one in self.rows.values()].index(True) + 1
        return [slot for at, slot in self.lit if at == position]

    def _differ(self, new_row, old_row, new, gone):
        for row, other, said in ((new_row, old_row, new), (old_row, new_row, gone)):
            surplus = Counter(row[0]) - Counter(other[0]) - Counter({None: 9})
            if surplus != {COLOURS.index(name): int(count) for count, name in re.findall(r"(\d) (\w+) peg", said)}:
                return False
            if self.lit is not None and Counter(row[0][slot - 1] for slot in self._lit_in(row)) != surplus:
                return False
        return True

    def _differ_in_slots(self, one, other, slots):
        changed = [slot + 1 for slot in range(self.level.pegs) if one[0][slot] != other[0][slot]]
        is_lit = self.lit is None or {*self._lit_in(one), *self._lit_in(other)} == set(changed)
        return is_lit and changed == [int(slot) for slot in re.findall(r"\d", str(slots))]
