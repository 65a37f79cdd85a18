"""Drawing pegs and hints on the server, and naming things. assets/js/lib/pegs.js draws the same markup."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date, datetime, timedelta
from functools import cache
from math import ceil
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from frontend.display import challenges, wording
from frontend.links import site_url
from frontend.visitor import streaming
from frontend.visitor.guests import has_account_elsewhere, names_for
from games import faces
from games.coach.ladder import STAGES
from games.models import Board, Game, Player, Pupil, Room
from games.play.state import Unranked
from games.queries.challenges import Attempt
from games.rules import LEVELS, Guess, Hint, timing
from games.rules.levels import CUSTOM_RANGES, PRESETS
from games.sessions.identity import GUEST_SESSION_KEY, find_guest, player_of, pupil_of

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag
def peg(colour: int | None, *, numbered: bool = False) -> SafeString:
    if colour is None:
        return SafeString('<span class="peg"></span>')
    letters = colour + 1 if numbered else wording.palette()[colour].letters
    return format_html('<span class="peg" data-colour="{}" translate="no"><span>{}</span></span>', colour, letters)


@register.simple_tag
def pegs(colours: Guess, *, numbered: bool = False) -> SafeString:
    palette = wording.palette()
    spoken = ", ".join(_("empty") if colour is None else palette[colour].name for colour in colours)
    drawn = format_html_join("", "{}", ([peg(colour, numbered=numbered)] for colour in colours))
    return format_html('<span class="pegs" role="img" aria-label="{}">{}</span>', spoken, drawn)


@register.inclusion_tag("parts/hint.html")
def hint(result: Hint, slots: int) -> dict[str, Any]:
    markers = ["exact"] * result.exact + ["misplaced"] * result.misplaced
    return {"hint": result, "slots": slots, "markers": markers + ["none"] * (slots - len(markers))}


@register.simple_tag
def game_data() -> SafeString:
    """What the scripts need to draw a board."""
    return _game_data_in(get_language())


@cache
def _game_data_in(language: str) -> SafeString:
    data = {
        "palette": [colour._asdict() for colour in wording.palette()],
        "levels": wording.LEVEL_NAMES,
        "modes": wording.MODE_NAMES,
        "goals": wording.MODE_GOALS,
        "kinds": wording.KIND_NAMES,
        "icons": static("img/icons.svg"),
        "faces": {"strip": static("img/faces.svg"), "count": faces.PEOPLE.stop},
        "guidedRules": asdict(PRESETS["starter"]),
    }
    return json_script(data, "game-data")


@register.simple_tag
def level_choices(*, ranked: bool = True) -> list[dict[str, Any]]:
    keys = [key for key in PRESETS if (key in LEVELS) == ranked]
    return [{"key": key, "name": wording.LEVEL_NAMES[key], "rules": PRESETS[key]} for key in keys]


@register.inclusion_tag("parts/custom_rules.html")
def custom_rules(chosen: Mapping[str, object] | None = None) -> dict[str, Any]:
    ranges = CUSTOM_RANGES | {"max_repeats": range(1, max(CUSTOM_RANGES["pegs"]) + 1)}
    values = {name: str((chosen or {}).get(name) or usual) for name, usual in asdict(PRESETS["classic"]).items()}
    return {
        "rules": [(name, label, map(str, ranges[name]), values[name]) for name, label in wording.RULE_NAMES.items()]
    }


@register.simple_tag(takes_context=True)
def login_url(context: template.Context, page: str = "login") -> str:
    """Leads on to `return_to`, or back here unless this answers a form, is about getting in, or does not exist."""
    request: HttpRequest | None = context.get("request")
    here = "/"
    if request and request.method == "GET" and request.resolver_match and not request.path.startswith("/accounts/"):
        here = request.get_full_path()
    return f"{reverse(page)}?next={quote(context.get('return_to') or here)}"


@register.simple_tag
def release() -> str:
    return str(settings.RELEASE)


@register.filter
def public_address(request: HttpRequest) -> str:
    return site_url(request)


@register.filter
def level_name(key: str) -> object:
    return wording.LEVEL_NAMES[key]


@register.filter
def team_name(board: Board) -> str:
    return wording.team_name(board)


@register.simple_tag(takes_context=True)
def members_of(context: template.RequestContext, boards: list[Board]) -> str:
    return ", ".join(names_for(context.request).of_board(board) for board in boards)


@register.filter
def kind_name(key: str) -> object:
    return wording.KIND_NAMES[key]


@register.filter
def way_of_playing(game: Game) -> object:
    return wording.WAY_NAMES["teams"] if game.unranked == Unranked.TEAMS else kind_name(game.kind)


@register.simple_tag(takes_context=True)
def name_of(context: template.RequestContext, subject: Board | Game | Player) -> str:
    """Of a player, of a board's player or team, or of a game's setter, as far as this viewer may know it."""
    names = names_for(context.request)
    if isinstance(subject, Board):
        return wording.team_name(subject) or names.of_board(subject)
    return names.of_setter(subject) if isinstance(subject, Game) else names.of_player(subject)


@register.simple_tag(takes_context=True)
def name_of_acquaintance(context: template.RequestContext, player: Player) -> str:
    return names_for(context.request).of_acquaintance(player)


@register.filter(expects_localtime=True)
def short_date(day: date) -> str:
    """assets/js/site/zone.js checks that of a moment, since a first visit does not tell its zone."""
    # Translators: a Django date format. Its own long Catalan one lacks the "de".
    text = date_format(day, _("j M Y"))
    if not isinstance(day, datetime):
        return text
    return format_html('<time datetime="{}" data-day="{}">{}</time>', day.isoformat(timespec="seconds"), day.day, text)


@register.filter
def day_number(day: date) -> int:
    return timing.number_of(day)


@register.filter
def seconds_left(moment: datetime) -> str:
    return str(ceil((moment - timezone.now()).total_seconds()))


@register.filter
def countdown(moment: datetime) -> SafeString:
    """assets/js/site/day-change.js keeps it running, and reloads the page at its end."""
    hours, minutes = divmod(-((timezone.now() - moment) // timedelta(minutes=1)), 60)
    text = f"{hours}\xa0h {minutes}\xa0min" if hours else f"{minutes}\xa0min"
    return format_html('<span class="time-left" data-reload-in="{}">{}</span>', seconds_left(moment), text)


@register.filter
def who_won(attempt: Attempt, name: str) -> str:
    return challenges.who_won(attempt, name)


@register.simple_tag
@cache
def face(number: int) -> SafeString:
    """A window on the strip of all faces."""
    drawn = '<svg class="face" viewBox="{} 0 1 1" aria-hidden="true"><image href="{}" width="{}" height="1"/></svg>'
    return format_html(drawn, number, static("img/faces.svg"), faces.PEOPLE.stop)


@register.simple_tag(takes_context=True)
def own_player(context: template.Context) -> Player | None:
    """An error page may have no request."""
    request = context.get("request")
    return player_of(request) if request and hasattr(request, "user") else None


@register.simple_tag(takes_context=True)
def own_place_in_class(context: template.Context) -> Pupil | None:
    request = context.get("request")
    return pupil_of(request) if request and hasattr(request, "session") else None


@register.simple_tag(takes_context=True)
def account_elsewhere(context: template.Context) -> bool:
    request = context.get("request")
    return bool(request and hasattr(request, "user") and has_account_elsewhere(request))


@register.filter
def former_guest(request: HttpRequest) -> object:
    """Whom this browser was before it logged in, so that its scripts can take over what they kept."""
    guest_id = request.session.get(GUEST_SESSION_KEY)
    return guest_id if guest_id and request.user.is_authenticated and not find_guest(guest_id) else ""


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.simple_tag(takes_context=True)
def own_room_url(context: template.RequestContext, room: Room) -> str:
    """A browser shows where a link leads, so a streamer's has no code."""
    return reverse("room", args=[streaming.alias_of(room.pk) if streaming.is_on(context.request) else room.code])


@register.filter
def is_streaming(request: HttpRequest) -> bool:
    return streaming.is_on(request)


@register.filter
def sentences_on_lines(text: str) -> str:
    return text.replace(". ", ".\n")


@register.filter
def stage_name(stage: int) -> object:
    return wording.STAGE_NAMES[STAGES[stage].key]
