"""What a room keeps: its past games for its players, and for its owner a report and the way to delete it."""

from codecs import BOM_UTF8
from collections.abc import AsyncIterator
from itertools import chain
from typing import Any
from zoneinfo import ZoneInfo

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from frontend.access.rooms import handle_of, room_view
from frontend.display.report import COLUMNS, as_csv, separator_for, spreadsheet_lines, table_of
from frontend.forms.paging import page_of
from frontend.views.errors import problem
from frontend.visitor.guests import names_for
from frontend.visitor.zones import zone_of
from games.play.state import Room, Seat, Unranked
from games.queries import reports
from games.queries.names import Names
from games.services import erasing
from games.sessions.identity import player_of


@require_safe
@room_view
def past_games(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if not (seat and seat.is_seated):
        return problem(request, 403, _("Past games"), _("Join the room to see its past games."))
    return render(request, "history/games.html", _page(request, room, seat) | {"is_owner": _is_owner(room, seat)})


@require_safe
@room_view
def report(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if not _is_owner(room, seat):
        return _refusal(request)
    context = _page(request, room, seat)
    games = context["games"][::-1]
    context["has_teams"] = any(past.game.unranked == Unranked.TEAMS for past in games)
    return render(
        request, "history/report.html", context | {"games": games, "lines": table_of(games, names_for(request))}
    )


@require_safe
@room_view
def report_csv(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponseBase:
    if not _is_owner(room, seat):
        return _refusal(request)
    headers = {"Content-Disposition": f'attachment; filename="codebreaker-report-{timezone.localdate()}.csv"'}
    parts = _spreadsheet(
        room.id, names_for(request), translation.get_language(), zone_of(request), separator_for(request)
    )
    return StreamingHttpResponse(parts, content_type="text/csv; charset=utf-8", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@room_view
def delete(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if not (_is_owner(room, seat) and room.format.hosted) or room.group:
        return problem(
            request,
            403,
            _("Not allowed"),
            _("Only its owner can delete a room, and a group's room goes with its group."),
        )
    if request.method != "POST":
        return render(request, "room/delete.html", {"handle": handle_of(request, room, seat)})
    erasing.delete_plain_room(room.code, by=player_of(request))
    messages.info(request, _("The room is deleted."))
    return redirect("home")


async def _spreadsheet(
    room_id: int, names: Names, language: str, zone: ZoneInfo, separator: str
) -> AsyncIterator[bytes]:
    def lines_of(games: list[reports.PastGame]) -> bytes:
        with translation.override(language), timezone.override(zone):  # the middleware has finished by now
            lines = (spreadsheet_lines(past, names, separator, with_teams=with_teams) for past in games)
            return as_csv(chain.from_iterable(lines), separator)

    with_teams = await sync_to_async(reports.has_team_games)(room_id)
    header = (*COLUMNS, "team") if with_teams else COLUMNS
    yield BOM_UTF8 + as_csv([header], separator)  # without the mark, Excel garbles accents
    last = 0
    while games := await sync_to_async(reports.games_after)(room_id, last):
        yield await sync_to_async(lines_of)(games)
        last = games[-1].game.number


def _page(request: HttpRequest, room: Room, seat: Seat | None) -> dict[str, Any]:
    page = reports.latest_games(room.id, page_of(request))
    return {"room": room, "handle": handle_of(request, room, seat), "games": page.items, "page": page}


def _is_owner(room: Room, seat: Seat | None) -> bool:
    return seat is not None and seat.id == room.hosting.owner


def _refusal(request: HttpRequest) -> HttpResponse:
    return problem(request, 403, _("Report"), _("Only the room's owner can see its report."))
