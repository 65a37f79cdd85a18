"""The line under a result that says what the game, or the match that it ended, did for the player's Skill."""

from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.display.leaderboard import Leaderboard
from frontend.display.skill import Climb, Standing, climbs, is_new_tier, places_moved
from frontend.forms.accounts import SignUpForm
from games.models import Board
from games.play.state import Unranked
from games.queries import daily
from games.queries.leaderboards import PAGE_SIZE, Table
from games.queries.rivals import friends_of
from games.queries.skill import players_counted_in
from games.rules import timing

FRIENDS_SHOWN = 4

# The lobby has given the reasons that hold for everyone.
WHY_NOT: dict[str, Any] = {
    Unranked.HEAD_START: gettext_lazy("This game is unranked, because you had a head start."),
    Unranked.LATE: gettext_lazy("This game is unranked, because its day was over."),
    Unranked.SHARED_BROWSER: gettext_lazy("This game is unranked, because its code had been played in this browser."),
    Unranked.MERGED: gettext_lazy("This game is unranked, because you began it as a guest."),
}


def skill_note(board: Board) -> dict[str, Any]:
    player, game_ids = board.player, _games_of_its_match(board)
    context: dict[str, Any] = {"why_not": WHY_NOT.get(board.unranked), "own": True} | _place_in_the_day(board)
    if not (board.game.has_figures and player.pk in players_counted_in(game_ids)):
        return context
    standing = Standing.of(player, board.level)
    context |= {"standing": standing, "level": board.level, "is_pupil": player.is_pupil}
    if not standing.tier:
        return context | {"news": _("This one was cut short.") if board.cut_short and not standing.too_lucky else ""}

    known_as = {player.pk: ""} if player.is_pupil else friends_of(player)
    friends = Leaderboard(Table(board.level, among=frozenset(known_as)), player, known_as)
    if found := climbs(standing, game_ids, friends.table, *([] if player.is_pupil else [Table(board.level)])):
        is_a_pause = not _is_mid_match(board)
        context |= {
            "news": _news(standing, friends, *found),
            "is_moment": is_a_pause and is_new_tier(standing, found[0]),
        }
    if context.get("is_moment") and friends.own and friends.own.rank and friends.table.size() > 1:
        first = max(1, min(friends.own.rank - 1, friends.table.size() - FRIENDS_SHOWN + 1))
        context["friends"] = friends.lines(friends.table.entries(first, FRIENDS_SHOWN))
    if player.is_guest and settings.SIGNUPS:
        context["sign_up"] = SignUpForm(initial={"username": player.name}, auto_id="sign-up-%s")
    return context


def _news(standing: Standing, friends: Leaderboard, among_friends: Climb, among_all: Climb | None = None) -> str:
    if is_new_tier(standing, among_friends):
        return _("A new tier!")
    if among_friends.passed:
        [score] = friends.table.scores(among_friends.passed[-1:])
        return _("You passed %(name)s!") % {"name": friends.line_of(None, score).name}
    return places_moved(among_all.places) if among_all and among_all.places else ""


def _games_of_its_match(board: Board) -> list[int]:
    """Its own game alone, unless that has just ended a match."""
    game, room = board.game, board.game.room
    if not (room.game_id == game.pk and room.series.over and room.rounds and not game.unranked):
        return [game.pk]
    return list(room.games.filter(number__gt=game.number - room.rounds).values_list("pk", flat=True))


def _is_mid_match(board: Board) -> bool:
    room = board.game.room
    return bool(room.rounds and room.series.round and not room.series.over)


def _place_in_the_day(board: Board) -> dict[str, Any]:
    rank = daily.results(board.level, board.day).rank_of(board) if board.day else None
    if not (board.day and rank):
        return {}
    page = {"page": (rank - 1) // PAGE_SIZE + 1}
    link = reverse("daily_past", args=[board.level, timing.number_of(board.day)], query=page, fragment="you")
    return {"daily_rank": rank, "daily_link": link}
