from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.forms.fields import refusals_shown_on
from frontend.forms.rooms import MadeCodeForm, NameForm
from frontend.links import site_url
from frontend.visitors import named_player
from games.queries import challenges
from games.queries.identity import player_of
from games.rules import read_code
from games.rules.levels import PRESETS
from games.services import rooms


@require_POST
def issue(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("challenge", rooms.issue_challenge(player_of(request), slug).slug)


@require_http_methods(["GET", "HEAD", "POST"])
def make_code(request: HttpRequest) -> HttpResponse:
    form = MadeCodeForm(request.POST if request.method == "POST" else None, player=player_of(request))
    if form.is_valid():
        with refusals_shown_on(form):
            level, secret = form.cleaned_data["level"], read_code(form.cleaned_data["pegs"])
            return redirect("challenge", rooms.make_code(named_player(request, form.typed_name), level, secret).slug)
    context = {"form": form, "presets": {key: asdict(level) for key, level in PRESETS.items()}}
    return render(request, "challenges/make.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge_page(request: HttpRequest, slug: str) -> HttpResponse:
    """To its maker, the link and who has tried it. To anyone else, the invitation."""
    challenge, player = challenges.find_challenge(slug.lower()), player_of(request)
    if challenge is None:
        raise Http404
    context: dict[str, object] = {
        "challenge": challenge,
        "board": challenge.board,
        "link": site_url(request) + request.path,
    }
    if challenge.sender == player:
        context |= {"attempts": challenges.finished_attempts(challenge), "made": read_code(challenge.secret)}
        return render(request, "challenges/own.html", context)
    if request.method != "POST" and (room := challenges.own_attempt(challenge, player)):
        return redirect("room", room.code)

    form = NameForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("room", rooms.accept_challenge(named_player(request, form.typed_name), challenge))
    return render(request, "challenges/invitation.html", context | {"form": form}, status=400 if form.errors else 200)
