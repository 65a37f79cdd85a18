"""The coach's help in a practice game."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from frontend.access.rooms import room_view
from frontend.display.deductions import Known, clash, lesson
from games.coach import Fact, codes_left, suggest
from games.coach.lessons import next_clue
from games.coach.review import flaw_of
from games.play.state import Room, Seat
from games.reasons import Reason
from games.refusals import REFUSALS, status_of
from games.rules import Level, Refused, read_pegs
from games.rules.scoring import rows_against_hints
from games.services.coaching import advise
from games.services.training import note_clue

Answer = dict[str, object]


@require_POST
@room_view
def coach(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    game = room.running_game if room.format.coached else None
    board = game.board_at(seat.id) if game and seat else None
    if game is None or board is None:
        return JsonResponse({"error": REFUSALS[Reason.NOT_PRACTICE]}, status=403)
    known, player = Known(game.rules, game.history_of(board), len(board.given)), board.player.id
    try:
        if "suggest" in request.POST:
            answer = _suggestion(known, player)
        elif "fact" in request.POST:
            answer = _fact(known, player, request.POST.get("told", ""))
        elif "check" in request.POST:
            answer = _check(known, request.POST["check"])
        else:
            answer = _count(known, player)
    except Refused as refusal:
        return JsonResponse({"error": REFUSALS[refusal.code]}, status=status_of(refusal.code))
    # A warning that stops a wrong answer is a clue too.
    if game.difficulty and any(answer.get(kind) for kind in ("suggestion", "fact", "clash")):
        note_clue(board.id)
    return JsonResponse({"game": game.id, "rows": board.row_count} | answer)


def _count(known: Known, player: int) -> Answer:
    level, history = known.level, known.history
    return {"codes_left": advise(player, codes_left, level, history) if history else level.secret_count}


def _suggestion(known: Known, player: int) -> Answer:
    """A test is only for someone whose own rows have fitted."""
    level, history, free = known
    must_fit = rows_against_hints(history[free:], history[:free]) > 0
    pegs = advise(player, suggest, level, history, free, must_fit)
    return {"suggestion": pegs, "could_win": flaw_of(level, history, pegs)[0] is None}


def _fact(known: Known, player: int, told: str) -> Answer:
    proof = (
        advise(player, next_clue, known.level, known.history, _read_facts(known.level, told)) if known.history else None
    )
    if proof is None:
        return {"fact": None}
    colour, text, _source, steps, rows = lesson(known, proof)
    look = ngettext(
        "Look at row %(rows)s. What does it prove?", "Look at rows %(rows)s. What do they prove?", len(rows)
    )
    return {
        "fact": {
            "look": look % {"rows": known.listed(rows)} if rows else _("Look at what you already know. What is left?"),
            "colour": colour,
            "text": text,
            "why": " ".join(step.text for step in steps),
            "rows": rows,
            "pegs": " ".join(step.pegs for step in steps),
            "told": " ".join(
                f"{fact.kind}:{fact.colour}:{fact.copies if fact.slot is None else fact.slot}" for fact in proof.facts
            ),
        }
    }


def _read_facts(level: Level, told: str) -> list[Fact]:
    found = set(re.findall(rf"\b(at|not_at|at_least|at_most):([0-{level.colours - 1}]):([0-{level.pegs}])", told))
    return [
        Fact(kind, int(colour), copies=int(number))
        if kind.startswith("at_")
        else Fact(kind, int(colour), slot=int(number))
        for kind, colour, number in sorted(found)
    ]


def _check(known: Known, typed: str) -> Answer:
    level = known.level
    if not re.fullmatch(rf"[0-{level.colours - 1}.]{{{level.pegs}}}", typed):
        raise Refused(Reason.BAD_GUESS)
    _, number = flaw_of(level, known.history, pegs := read_pegs(typed))
    return {"clash": clash(known, pegs, number) if number else None}
