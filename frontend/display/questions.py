"""Learn's examples, questions and answers, as its templates show them."""

from typing import Any

from django.utils.translation import gettext as _

from frontend.display.deductions import Known, clash, colours_named, lesson
from frontend.display.wording import palette
from games.coach.examples import Example
from games.coach.questions import Question
from games.queries.training import Slip


def asked(question: Question | Slip) -> dict[str, Any]:
    shown = {"level": question.level, "history": question.history}
    if isinstance(question, Slip):
        text = _("You played this next, in one of your games. Which row's hint rules it out?")
        return shown | {"text": text, "guess": question.guess, "rows": range(1, len(question.history) + 1)}
    texts = {
        "at": _("Which colour must be in slot %(slot)d?"),
        "not_at": _("Which colour cannot be in slot %(slot)d?"),
        "at_least": _("Which colour must be in the code?"),
        "at_most": _("Which colour cannot be in the code?"),
    }
    text = texts[question.fact.kind] % {"slot": (question.fact.slot or 0) + 1}
    return shown | {"text": text, "colours": [(colour, palette()[colour].name) for colour in question.colours]}


def worked(example: Example) -> dict[str, Any]:
    level, history, proof = example
    return {"level": level, "history": history, "lesson": lesson(Known(level, history, 0), proof)}


def answered(question: Question | Slip, choice: int) -> dict[str, Any]:
    known = Known(question.level, question.history, 0)
    if isinstance(question, Slip):
        row = choice if choice in question.answers else question.answers[0]
        return asked(question) | {
            "is_right": choice == row,
            "clash": clash(known, question.guess, row),
            "lit_row": row,
        }
    shown = asked(question) | {"is_right": choice == question.fact.colour, "lesson": lesson(known, question.proof)}
    if choice in question.counter_examples:
        text = _("The answer is not %(colour)s, because this code fits too:")
        shown |= {"against": text % {"colour": colours_named([choice])}, "code": question.counter_examples[choice]}
    return shown
