"""Boards without their names, as parts of the big screen's page. Leaving that page would make its host look away."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.access.games import game_view
from frontend.display.walk import walk_through
from frontend.views.games.reviewing import have_reviewed
from frontend.visitor.cookie_lists import REPLAYS_OPENED
from games.models import Game
from games.queries.replays import find_replay
from games.queries.reports import Result, to_discuss
from games.refusals import REFUSALS
from games.rules import Refused


@require_safe
@never_cache
@game_view
def boards(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "discussion/boards.html", {"slug": game.slug, "results": _results(game)})


@require_POST
@game_view
def board(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    results, refusal = _results(game), ""
    if not 1 <= number <= len(results):
        raise Http404
    chosen = results[number - 1].board
    try:
        have_reviewed(request, chosen)
    except Refused as refused:  # the rows can still be stepped through
        refusal = REFUSALS[refused.code]
    replay = find_replay(game, None, seat=chosen.seat_id)
    assert replay
    opening = replay.subject.rows[: len(results[number - 1].history)]
    replay = replay._replace(subject=replay.subject._replace(rows=opening))
    response = render(request, "discussion/board.html", walk_through(replay) | {"refusal": refusal, "anonymous": True})
    REPLAYS_OPENED.add(request, response, str(chosen.game_id))
    return response


def _results(game: Game) -> list[Result]:
    if not game.format.hosted:
        raise Http404
    return to_discuss(game)
