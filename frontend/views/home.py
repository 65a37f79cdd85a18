"""The home page, and the ways from it into a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.daily_attempts import note_attempt
from frontend.display.examples import HOME_EXAMPLE
from frontend.forms.fields import refusals_shown_on
from frontend.forms.rooms import CodeForm, NewGameForm, PuzzleForm
from frontend.visitors import named_player, network_of
from games import limits
from games.play.formats import Kind
from games.queries import challenges
from games.queries.identity import player_of
from games.queries.rooms import open_boards, recent_rooms
from games.rules import LEVELS
from games.services import coaching, rooms
from games.store import quotas


@require_safe
@never_cache  # or going back would not show the game just begun
def home(request: HttpRequest) -> HttpResponse:
    return render_home(request)


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST, player=player_of(request))
    if form.is_valid():
        with refusals_shown_on(form):
            quotas.spend(limits.ROOMS_PER_ADDRESS, network_of(request))
            player = named_player(request, form.typed_name)
            return redirect("room", rooms.create_room(player, form.cleaned_data["level"], form.cleaned_data["custom"]))
    return render_home(request, new_game=form)


@require_POST
def play_alone(request: HttpRequest, kind: str) -> HttpResponse:
    form = NewGameForm(request.POST, player=player_of(request), name_needed=False, kind=kind)
    if form.is_valid():
        with refusals_shown_on(form):
            player = named_player(request, form.typed_name)
            code = rooms.open_game(player, form.cleaned_data["level"], kind, custom=form.cleaned_data["custom"])
            response = redirect("room", code)
            note_attempt(request, response, code)
            return response
    return render_home(request, new_game=form)


@require_POST
def puzzle(request: HttpRequest) -> HttpResponse:
    form = PuzzleForm(request.POST, player=player_of(request), name_needed=False, kind=Kind.PUZZLE)
    if form.is_valid():
        with refusals_shown_on(form):
            player, asked = named_player(request, form.typed_name), form.cleaned_data
            return redirect("room", coaching.deal_puzzle(player, asked["level"], asked["custom"], asked["difficulty"]))
    return render_home(request, new_game=form)


@require_POST
def choose_daily(request: HttpRequest) -> HttpResponse:
    """Carries the level and the name to the day's page. The one attempt starts only there."""
    form = NewGameForm(request.POST, player=player_of(request), name_needed=False, kind=Kind.DAILY)
    if form.is_valid():
        with refusals_shown_on(form):
            if form.typed_name:
                named_player(request, form.typed_name)
            return redirect("daily_level", form.cleaned_data["level"])
    return render_home(request, new_game=form)


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET)
    if form.is_valid():
        return redirect("room", form.cleaned_data["code"])
    return render(request, "errors/unknown_room.html", {"code_form": form}, status=404)


def render_home(request: HttpRequest, new_game: NewGameForm | None = None) -> HttpResponse:
    player = player_of(request)
    context = {
        "player": player,
        "form": new_game or NewGameForm(player=player),
        "more_levels": new_game is not None and new_game.data.get("level", "easy") not in LEVELS,
        "code_form": CodeForm(),
        "example": HOME_EXAMPLE,
        "open_boards": open_boards(player) if player else [],
        "challenges": challenges.issued_by(player) if player else [],
        "recent_rooms": recent_rooms(player) if player else [],
    }
    return render(request, "home.html", context, status=400 if new_game else 200)
