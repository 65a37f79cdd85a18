"""Train: a worked example, quick questions and a puzzle, stage by stage."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.display import questions
from frontend.visitor.guests import named_player
from games.coach.path import RUNGS, STAGES, Phase
from games.coach.questions import make_question
from games.models import Training
from games.queries import training as queries
from games.services import training as service
from games.sessions.identity import player_of


class AnswerForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=2**31)
    choice = forms.IntegerField()
    # By either of which the address of an answer finds its question again.
    rung = forms.IntegerField(required=False, min_value=0, max_value=len(STAGES) * RUNGS - 1)
    game = forms.IntegerField(required=False, min_value=1, max_value=2**62)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def train(request: HttpRequest) -> HttpResponse:
    """An answer's page holds what comes next too, so that it needs no wait."""
    if request.method == "POST":
        return _move_on(request)
    training = queries.training_of(player_of(request))
    context = {"training": training, "answer": _answer_asked_for(request, training), "rungs": RUNGS}
    return render(request, "train/page.html", context | _what_comes_next(training))


def _move_on(request: HttpRequest) -> HttpResponse:
    player, form = named_player(request, ""), AnswerForm(request.POST)
    if not form.is_valid():
        service.go_on(player, request.POST.get("phase", ""))
        return redirect("train")
    sent = {name: form.cleaned_data[name] for name in ("number", "choice")}
    found = service.answer(player, **sent)
    return redirect(reverse("train", query=sent | found if found else None))


def _answer_asked_for(request: HttpRequest, training: Training) -> dict[str, Any] | None:
    form = AnswerForm(request.GET)
    if not form.is_valid() or form.cleaned_data["number"] >= training.answered:
        return None
    number, choice, rung, game = (form.cleaned_data[name] for name in ("number", "choice", "rung", "game"))
    question = (
        queries.slip_in(training.player_id, game=game)
        if game
        else queries.question_at(training.player_id, number, rung or 0)
    )
    return questions.answered(question, choice) if question else None


def _what_comes_next(training: Training) -> dict[str, Any]:
    if training.phase == Phase.EXAMPLE:
        return {"example": questions.answered(make_question(training.stage * RUNGS, "example"), None)}
    if training.phase == Phase.PUZZLE:
        return {"is_solved": queries.has_solved_its_puzzle(training)}
    return {
        "question": questions.asked(queries.next_question(training)),
        "climbed": max(0, training.rung - training.stage * RUNGS),
    }
