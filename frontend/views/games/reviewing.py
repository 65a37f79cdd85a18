from django.http import HttpRequest

from frontend.visitor.guests import network_of
from games import limits
from games.models import Board
from games.queries.coaching import has_review
from games.services.coaching import ensure_review
from games.sessions.identity import player_of
from games.store import quotas


def have_reviewed(request: HttpRequest, board: Board, *, only_first: bool = False) -> None:
    """Only a review that has to be made counts against the visitor's quota."""
    if not has_review(board):
        quotas.spend(limits.REVIEWS_PER_ADDRESS, network_of(request))
        player = player_of(request)
        ensure_review(board, asker=player.pk if player else network_of(request), only_first=only_first)
