"""Drawn examples. Their hints come from `games.rules`, so they cannot disagree with the game."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import Code, Guess, Hint, read_code, read_pegs, score


class ExampleRow(NamedTuple):
    pegs: Guess
    hint: Hint
    caption: object


class Example(NamedTuple):
    secret: Code
    rows: list[ExampleRow]


def _example(secret: str, guesses: dict[str, object]) -> Example:
    code = read_code(secret)
    rows = [ExampleRow(read_pegs(pegs), score(code, read_pegs(pegs)), caption) for pegs, caption in guesses.items()]
    return Example(code, rows)


FIRST_EXAMPLE = _example(
    "302",
    {
        "012": _("Blue is in its slot, and red is in the wrong one."),
        "032": _("Now all three colours are right."),
        "302": _("Cracked in 3 rows."),
    },
)

RULE_EXAMPLES = [
    _example(
        "01234",
        {
            "02435": _("Red and orange are exact. Blue and violet belong in other slots. Green is not in the code."),
            "12340": _("Every colour is in the code, but none is in its slot."),
            "00000": _("The code has one red peg, so only one red counts."),
            "0.2..": _("A row may be incomplete. Empty slots give no hint."),
        },
    ),
    _example("411738", {"111111": _("On Hard, a colour can appear twice. Both yellows count.")}),
]
