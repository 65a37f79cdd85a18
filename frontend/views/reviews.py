from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from frontend.display import review_words
from frontend.display.review_chart import chart_of
from frontend.visitors import network_of
from games import limits
from games.queries import coaching
from games.queries.identity import player_of
from games.refusals import REFUSALS, status_of
from games.rules import Refused
from games.services.reviews import ensure_review
from games.store import quotas


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    """A GET shows a stored review. Only a POST has one made, so a crawler never sets the coach to work."""
    board = coaching.reviewable_board(slug, seat, player_of(request))
    if board is None:
        raise Http404
    rows = coaching.stored_review(board)
    context: dict[str, object] = {"board": board, "game": board.game}
    if request.method == "POST":
        try:
            if rows is None:
                quotas.spend(limits.REVIEWS_PER_ADDRESS, network_of(request))
                ensure_review(board)
            return redirect("review", slug, seat)
        except Refused as refusal:
            return render(
                request, "review.html", context | {"refusal": REFUSALS[refusal.code]}, status=status_of(refusal.code)
            )
    if rows:
        played = coaching.history_of(board)
        context |= {
            "summary": review_words.summary(rows, won=board.is_won),
            "chart": chart_of(coaching.counts_of_all(board), board),
            "rows": [review_words.describe(row, *move) for row, move in zip(rows, played, strict=True)],
        }
    return render(request, "review.html", context)
