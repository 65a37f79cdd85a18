"""Learn: one ladder of worked examples, quick questions and puzzles."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.display import questions
from frontend.display.ladder import stages_for
from frontend.display.wording import DIFFICULTIES_EXPLAINED, DIFFICULTY_NAMES
from frontend.forms.rooms import NewGameForm
from frontend.visitor.guests import named_player
from games.coach.examples import example_of
from games.coach.ladder import PUZZLES_TO_JUMP, RUNGS, STAGES
from games.models import Training
from games.queries import training as queries
from games.services import coaching
from games.services import training as service
from games.sessions.identity import player_of


class AnswerForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=2**31)
    choice = forms.IntegerField()
    # By either of which the address of an answer finds its question again.
    rung = forms.IntegerField(required=False, min_value=0, max_value=len(STAGES) * RUNGS - 1)
    game = forms.IntegerField(required=False, min_value=1, max_value=2**62)


class JumpForm(forms.Form):
    jump_to = forms.IntegerField()


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    return render_ladder(request)


def render_ladder(request: HttpRequest, refused: NewGameForm | None = None) -> HttpResponse:
    training = queries.training_of(player_of(request))
    context = {
        "training": training,
        "stages": stages_for(training),
        "puzzles_to_jump": PUZZLES_TO_JUMP,
        "form": refused,
        "chosen": refused.data.get("level") if refused else STAGES[training.stage].level,
        "difficulties": [(key, name, DIFFICULTIES_EXPLAINED[key]) for key, name in DIFFICULTY_NAMES.items()],
    }
    return render(request, "learn/ladder.html", context, status=400 if refused else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def step(request: HttpRequest) -> HttpResponse:
    """An answer's page holds what comes next too, so that it needs no wait."""
    if request.method == "POST":
        return _move_on(request)
    training = queries.training_of(player_of(request))
    context = {"training": training, "answer": _answer_asked_for(request, training)}
    return render(request, "learn/step.html", context | _what_comes_next(training))


@require_POST
def puzzle(request: HttpRequest) -> HttpResponse:
    """The one that the ladder asks for. With `jump_to`, the ladder first aims at that stage."""
    player, form = named_player(request, ""), JumpForm(request.POST)
    training = service.aim_at(player, form.cleaned_data["jump_to"]) if form.is_valid() else queries.training_of(player)
    if training.puzzle is None or (training.jump_to is None and queries.form_to_show(training, None)):
        return redirect("learn_step")
    code = coaching.deal_puzzle(player, training.puzzle.level, None, training.puzzle.difficulty)
    if training.jump_to is not None:
        text = _("Jumping ahead: puzzle %(number)s of %(all)s.")
        messages.info(request, text % {"number": training.jump_solved + 1, "all": PUZZLES_TO_JUMP})
    return redirect("room", code)


@require_POST
def stay(request: HttpRequest) -> HttpResponse:
    service.aim_at(named_player(request, ""), None)
    return redirect("learn")


def _move_on(request: HttpRequest) -> HttpResponse:
    player, form = named_player(request, ""), AnswerForm(request.POST)
    if not form.is_valid():
        service.note_example(player, request.POST.get("seen", ""))
        return redirect("learn_step")
    sent = {name: form.cleaned_data[name] for name in ("number", "choice")}
    found = service.answer(player, **sent)
    return redirect(reverse("learn_step", query=sent | found if found else None))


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
    question = queries.next_question(training)
    if training.jump_to is None and (form := queries.form_to_show(training, question)):
        return {"example": questions.worked(example_of(form)), "form_shown": form}
    return {"question": questions.asked(question) if question else None}
