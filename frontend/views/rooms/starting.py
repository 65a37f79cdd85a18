"""The ways into a room or a game."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.forms.fields import refusals_shown_on
from frontend.forms.rooms import CodeForm, DailyForm, NewGameForm, PuzzleForm
from frontend.links import page_linked_in, unwrapped
from frontend.views.learn import render_ladder
from frontend.views.race_now import render_race_now
from frontend.views.solo import render_solo
from frontend.visitor.daily_attempts import note_attempt, was_played_here
from frontend.visitor.guests import has_made_up_name, named_player, names_for, network_of
from frontend.visitor.zones import today_in
from games import limits
from games.models import Player
from games.play.formats import FORMATS, Kind
from games.play.state import Unranked
from games.queries import daily, profiles
from games.queries.groups import find_group
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import LEVELS, Refused, timing
from games.services import coaching, meeting, rooms
from games.sessions.identity import player_of
from games.store import cache, quotas


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_room(request: HttpRequest) -> HttpResponse:
    """A GET asks for a name, which is all that a first room needs."""
    player = player_of(request)
    form = NewGameForm(request.POST if request.method == "POST" else None, player=player)
    if player and has_made_up_name(player):
        del form.initial["name"]
    if form.is_valid():
        with refusals_shown_on(form):
            quotas.spend(limits.ROOMS_PER_ADDRESS, network_of(request))
            player = named_player(request, form.typed_name)
            return redirect("room", rooms.create_room(player, form.cleaned_data["level"], form.cleaned_data["custom"]))
    level = request.GET.get("level", "")
    context = {"form": form, "level": level if level in LEVELS else profiles.latest_level(player)}
    return render(request, "room/new.html", context, status=400 if form.errors else 200)


@require_POST
def play_alone(request: HttpRequest, kind: str) -> HttpResponse:
    return _enter(request, kind, lambda player, asked: rooms.open_game(player, asked["level"], kind, asked["custom"]))


@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    form = DailyForm(request.POST, player=player_of(request), name_needed=False, kind=Kind.DAILY)
    if form.is_valid():
        level, zone, number = (form.cleaned_data[name] for name in ("level", "tz", "number"))
        day = timing.day_numbered(number) if number else today_in(zone)
        is_over = day <= today_in(zone) and timing.end_of(day) <= timezone.now()
        if day > today_in(zone) or (is_over and not form.cleaned_data["late"]):
            messages.info(request, REFUSALS[Reason.DAY_IS_OVER])
            return redirect("daily_level", level)
        with refusals_shown_on(form):
            player, is_shared = named_player(request, form.typed_name), was_played_here(request, level, day)
            code = rooms.open_daily(player, level, day, zone.key, unranked=Unranked.SHARED_BROWSER if is_shared else "")
            response, board = redirect("room", code), daily.attempt(player.pk, level, day)
            if board and not is_over:
                note_attempt(request, response, board)
                if board.unranked == Unranked.SHARED_BROWSER and not board.row_count:
                    messages.info(
                        request, _("Today's code was already played in this browser, so this game is unranked.")
                    )
            return response
    return render_solo(request, refused=form)


@require_POST
def puzzle(request: HttpRequest) -> HttpResponse:
    def open_room(player: Player, asked: dict[str, Any]) -> str:
        if code := rooms.open_puzzle(player, asked["level"], asked["custom"]):
            messages.info(request, _("You had not finished this puzzle. Finish it or resign it to get a new one."))
            return code
        return coaching.deal_puzzle(player, asked["level"], asked["custom"], asked["difficulty"])

    return _enter(request, Kind.PUZZLE, open_room, PuzzleForm)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def race_now(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_RACES:
        raise Http404
    if request.method != "POST":
        return render_race_now(request)
    return _enter(request, Kind.PUBLIC, lambda player, asked: meeting.race_now(player, asked["level"]))


@require_POST
def rematch(request: HttpRequest, rival: int) -> HttpResponse:
    player = player_of(request)
    if player is None:
        raise Refused(Reason.NOT_A_RIVAL)
    code = meeting.rematch(player, rival)
    room = cache.read_room(code)
    if room and (seat := room.seat_of(rival)) and seat.invited_by:
        name = names_for(request).of_player(Player.objects.get(pk=rival))
        messages.info(request, _("%(name)s will find this room on their home page.") % {"name": name})
    return redirect("room", code)


@require_POST
def choose_daily(request: HttpRequest) -> HttpResponse:
    """Carries the level and the name to the day's page. The one attempt starts only there."""
    form = NewGameForm(request.POST, player=player_of(request), name_needed=False, kind=Kind.DAILY)
    if form.is_valid():
        with refusals_shown_on(form):
            if form.typed_name:
                named_player(request, form.typed_name)
            return redirect("daily_level", form.cleaned_data["level"])
    return render_solo(request, refused=form)


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, "room/by_code.html", {"code_form": CodeForm()})
    typed = unwrapped(request.GET.get("code", ""))
    if page := page_linked_in(request, typed):
        return HttpResponseRedirect(page)
    if group := find_group(typed):
        return redirect("group", group.code)
    form = CodeForm({"code": typed})
    if form.is_valid():
        return redirect("room", form.cleaned_data["code"])
    return render(request, "errors/unknown_room.html", {"code_form": form}, status=404)


def _enter(
    request: HttpRequest,
    kind: str,
    open_room: Callable[[Player, dict[str, Any]], str],
    form_class: type[NewGameForm] = NewGameForm,
) -> HttpResponse:
    """For the games that need no name."""
    form = form_class(request.POST, player=player_of(request), name_needed=False, kind=kind)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("room", open_room(named_player(request, form.typed_name), form.cleaned_data))
    if kind == Kind.PUBLIC:
        return render_race_now(request, refused=form)
    return render_ladder(request, refused=form) if FORMATS[kind].coached else render_solo(request, refused=form)
