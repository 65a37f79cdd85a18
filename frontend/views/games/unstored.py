"""Two games that the server scores but does not store: the guided one, and the code of a game that one missed."""

from random import SystemRandom

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from frontend.access.games import game_view
from frontend.display.deductions import Known, clash
from frontend.forms.unstored_games import GuidedRowForm, RowForm
from games import rules
from games.coach import History, guide
from games.coach.review import flaw_of
from games.models import Game
from games.play.output.visibility import is_revealed
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import Guess, Refused


@require_safe
@ensure_csrf_cookie
def guided_game(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/page.html")


@require_POST
def guided_row(request: HttpRequest) -> HttpResponse:
    form = GuidedRowForm(request.POST)
    if not form.is_valid():
        return _refusal(Reason.BAD_GUESS)
    history, pegs = form.cleaned_data["rows"], form.cleaned_data["pegs"]
    try:
        hint, suggestion = guide.play(history, pegs, SystemRandom())
    except Refused as refusal:
        return _refusal(refusal.code)
    return JsonResponse(
        {
            "hint": hint and hint._asdict(),
            "flaw": _flaw(history, pegs, is_played=hint is not None),
            "suggestion": suggestion,
        }
    )


@require_POST
@game_view
def missed_row(request: HttpRequest, game: Game) -> HttpResponse:
    form = RowForm(request.POST)
    if not is_revealed(game, timezone.now()):
        raise Http404
    if not form.is_valid():
        return _refusal(Reason.BAD_GUESS)
    try:
        return JsonResponse({"hint": rules.play(game.rules, game.secret, 1, form.cleaned_data["pegs"]).hint._asdict()})
    except Refused as refusal:
        return _refusal(refusal.code)


def _flaw(history: History, pegs: Guess, *, is_played: bool) -> str:
    """Why the row cannot be the code, if it cannot."""
    flaw, number = flaw_of(guide.LEVEL, history, pegs)
    if number:
        return clash(Known(guide.LEVEL, history, 0), pegs, number, played_as=len(history) + 1 if is_played else None)
    reasons = {"incomplete": _("The code has no empty slot."), "repeats": _("No colour appears twice in the code.")}
    return reasons.get(flaw or "", "")


def _refusal(code: str) -> HttpResponse:
    return JsonResponse({"error": REFUSALS[code]}, status=400)
