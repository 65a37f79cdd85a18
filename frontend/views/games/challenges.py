from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.access.games import game_view
from frontend.forms.fields import refusals_shown_on
from frontend.forms.paging import page_of
from frontend.forms.rooms import MadeCodeForm, NameForm, RealNameForm
from frontend.links import site_url
from frontend.visitor.cookie_lists import REPLAYS_OPENED
from frontend.visitor.guests import has_made_up_name, named_player
from games.models import Challenge, Game
from games.queries import challenges as stored
from games.rules import read_code
from games.rules.levels import PRESETS
from games.services import challenges
from games.sessions.identity import player_of


@require_POST
@game_view
def issue(request: HttpRequest, game: Game) -> HttpResponse:
    form = NameForm(request.POST, player=player_of(request), name_needed=False)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    challenge = challenges.issue(player_of(request), game)
    named_player(request, form.typed_name)
    return redirect("challenge", challenge.slug)


@require_POST
@game_view
def challenge_back(request: HttpRequest, game: Game) -> HttpResponse:
    return redirect("room", challenges.challenge_back(player_of(request), game))


@require_POST
@game_view
def seen(request: HttpRequest, game: Game) -> HttpResponse:
    challenges.mark_seen(player_of(request), game)
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
def make_code(request: HttpRequest) -> HttpResponse:
    form = MadeCodeForm(request.POST if request.method == "POST" else None, player=player_of(request))
    if form.is_valid():
        with refusals_shown_on(form):
            level, secret = form.cleaned_data["level"], read_code(form.cleaned_data["pegs"])
            made = challenges.make_code(named_player(request, form.typed_name), level, secret)
            return redirect("challenge", made.slug)
    context = {"form": form, "presets": {key: asdict(level) for key, level in PRESETS.items()}}
    return render(request, "challenges/make.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def own_list(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return render(
        request, "challenges/list.html", {"page": stored.sent_by(player, page_of(request)) if player else None}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge_page(request: HttpRequest, slug: str) -> HttpResponse:
    """To its maker, the link and who has tried it. To anyone else, the invitation."""
    challenge, player = stored.find_challenge(slug.lower()), player_of(request)
    if challenge is None:
        raise Http404
    if challenge.sender == player:
        return _own_page(request, challenge)
    if request.method != "POST" and (room := stored.own_attempt(challenge, player)):
        return redirect("room", room.code)

    form = NameForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        with refusals_shown_on(form):
            opened = [int(game_id) for game_id in REPLAYS_OPENED.read(request)]
            return redirect("room", challenges.accept(named_player(request, form.typed_name), challenge, opened))
    context = _described(request, challenge) | {"form": form}
    return render(request, "challenges/invitation.html", context, status=400 if form.errors else 200)


def _own_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    form = None
    if has_made_up_name(challenge.sender):
        form = RealNameForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            named_player(request, form.cleaned_data["name"])
            return redirect("challenge", challenge.slug)
    attempts = stored.attempts_at(challenge)
    ends = {board.game.slug: board.game.ended_at for _, board in attempts if board.game.ended_at}
    new = {slug: ended_at for slug, ended_at in ends.items() if ended_at > challenge.seen_until}
    context = _described(request, challenge) | {
        "form": form,
        "made": challenge.secret,
        "attempts": attempts,
        "new": new,
        "newest": max(new, key=new.__getitem__, default=""),
    }
    return render(request, "challenges/own.html", context, status=400 if form and form.errors else 200)


def _described(request: HttpRequest, challenge: Challenge) -> dict[str, object]:
    return {"challenge": challenge, "board": challenge.board, "link": site_url(request) + request.path}
