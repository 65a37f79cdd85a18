"""A room's finished games, and how each board went."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Board, Game
from games.play.output.visibility import shown_places
from games.play.state import Unranked
from games.queries.coaching import histories_of
from games.queries.paging import Page, paginate
from games.rules import Guess, Hint
from games.rules.scoring import rows_against_hints
from games.rules.sides import one_for_each_side

PAGE_SIZE = 20  # the longest match
FEWEST_TO_HIDE_AMONG = 3

History = list[tuple[Guess, Hint]]


class Result(NamedTuple):
    board: Board
    place: int
    history: History

    @property
    def contradictions(self) -> int:
        return rows_against_hints(self.history, self.board.free_rows)


class PastGame(NamedTuple):
    game: Game
    results: list[Result]  # by place

    @property
    def sides(self) -> list[Result]:
        """One for each team, or else all."""
        boards = one_for_each_side(result.board for result in self.results)
        return [result for result in self.results if result.board in boards]

    @property
    def wins(self) -> list[Result]:
        return [result for result in self.sides if result.board.is_won]

    @property
    def present(self) -> list[Result]:
        return [result for result in self.sides if not result.board.absent]


def has_team_games(room_id: int) -> bool:
    return _finished(room_id).filter(unranked=Unranked.TEAMS).exists()


def latest_games(room_id: int, page: int) -> Page[PastGame]:
    return paginate(_finished(room_id).order_by("-number"), page, PAGE_SIZE).convert(_with_results)


def games_after(room_id: int, number: int) -> list[PastGame]:
    """The next few."""
    return _with_results(list(_finished(room_id).filter(number__gt=number).order_by("number")[:PAGE_SIZE]))


def to_discuss(game: Game) -> list[Result]:
    """The openings of people's boards in a finished race, in an order that says nothing of whose each is.

    The projector has named people with their rows. So all are cut to one length, which many boards went beyond.
    """
    openings = [
        result._replace(history=result.history[:-1] if result.board.is_won else result.history)
        for result in _with_results([game])[0].sides
        if result.history and not (result.board.seat.is_removed or result.board.player.is_bot or result.board.given)
    ]
    lengths = sorted((len(opening.history) for opening in openings), reverse=True)
    crowd = min(len(lengths), max(FEWEST_TO_HIDE_AMONG, (len(lengths) + 1) // 2))
    length = lengths[crowd - 1] if lengths else 0
    long_enough = [opening for opening in openings if 0 < length <= len(opening.history)]
    cut = [opening._replace(history=opening.history[:length]) for opening in long_enough]
    return sorted(cut, key=lambda opening: str(opening.history))


def _finished(room_id: int) -> QuerySet[Game]:
    return Game.objects.filter(room=room_id, ended_at__isnull=False, called_off=False)


def _with_results(games: list[Game]) -> list[PastGame]:
    boards = defaultdict(list)
    whole = Board.objects.select_related("game", "seat__player", "player__account")
    for board in whole.filter(game__in=games).order_by("pk"):
        boards[board.game_id].append(board)
    histories = histories_of([board.pk for of_a_game in boards.values() for board in of_a_game])
    return [PastGame(game, _placed(boards[game.pk], histories)) for game in games]


def _placed(boards: list[Board], histories: dict[int, History]) -> list[Result]:
    removed = {board.pk for board in boards if board.seat.is_removed}
    places = shown_places({board.pk: board.place for board in boards}, removed)
    results = [Result(board, places[board.pk], histories[board.pk]) for board in boards]
    return sorted(results, key=lambda result: result.place)
