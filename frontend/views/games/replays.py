"""A finished game's page, which steps through one board with the coach's review. It has two addresses."""

import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.access.games import game_view
from frontend.display.review_chart import chart_of
from frontend.display.walk import walk_through
from frontend.forms.paging import page_of
from frontend.views.games.reviewing import have_reviewed
from frontend.visitor.cookie_lists import REPLAYS_OPENED
from frontend.visitor.guests import named_player
from games import limits
from games.models import Board, Game
from games.play.output.visibility import is_revealed
from games.queries import coaching
from games.queries.replays import find_replay
from games.refusals import REFUSALS, status_of
from games.rules import Refused
from games.services.coaching import try_again
from games.sessions.identity import player_of


@require_safe
@game_view
def replay(request: HttpRequest, game: Game) -> HttpResponse:
    seat = request.GET.get("seat", "")
    return _render(request, game, int(seat) if re.fullmatch("[0-9]{1,18}", seat) else None)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def review(request: HttpRequest, game: Game, seat: int) -> HttpResponse:
    """A GET shows a stored review. Only a POST has one made, so a crawler never sets the coach to work."""
    board = _reviewable(request, game, seat)
    if request.method != "POST":
        return _render(request, game, seat)
    try:
        have_reviewed(request, board, only_first="first" in request.GET)
    except Refused as refusal:
        return _render(request, game, seat, refusal)
    return redirect("review", game.slug, seat)


@require_POST
@game_view
def retry(request: HttpRequest, game: Game, seat: int, row: int) -> HttpResponse:
    board = _reviewable(request, game, seat)
    if not (1 <= row <= board.row_count and _may_retry(board)):
        raise Http404
    try:
        code = try_again(named_player(request, ""), board, row)
    except Refused as refusal:
        return _render(request, game, seat, refusal)
    messages.info(request, _("This code is newly drawn, from those that fit the lettered rows."))
    return redirect("room", code)


def _may_retry(board: Board) -> bool:
    """Not a daily code that is still in play, whose rows the new game's public replay would show."""
    free_rows = len(board.free_rows) + board.row_count - 1
    return is_revealed(board.game, timezone.now()) and free_rows <= limits.FREE_ROWS


def _reviewable(request: HttpRequest, game: Game, seat: int) -> Board:
    board = coaching.reviewable_board(game, seat, player_of(request))
    if board is None:
        raise Http404
    return board


def _render(request: HttpRequest, game: Game, seat: int | None = None, refusal: Refused | None = None) -> HttpResponse:
    found = find_replay(game, player_of(request), page_of(request), seat)
    if found is None or not found.boards:
        raise Http404
    board = found.subject.board
    context = walk_through(found) | {
        "page": found.page,
        "refusal": REFUSALS[refusal.code] if refusal else "",
        "may_retry": _may_retry(board),
    }
    if context.get("is_whole"):
        context["chart"] = chart_of(coaching.counts_of_all(board), board)
    response = render(request, "game/page.html", context, status=status_of(refusal.code) if refusal else 200)
    REPLAYS_OPENED.add(request, response, str(game.pk))
    return response
