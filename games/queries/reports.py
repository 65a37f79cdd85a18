"""A room's finished games, and how each board went."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Board, Game, Row
from games.play.formats import kinds_with
from games.play.sight import shown_places
from games.rules import Guess, Hint, read_pegs, score

PAGE_SIZE = 20  # the longest match

History = list[tuple[Guess, Hint]]


class Result(NamedTuple):
    board: Board
    place: int
    history: History

    @property
    def contradictions(self) -> int:
        """Complete rows that an earlier hint had ruled out, be it that of a free row."""
        known, count = list(self.board.free_rows), 0
        for guess, hint in self.history:
            code = tuple(peg for peg in guess if peg is not None)
            count += len(code) == len(guess) and any(score(code, earlier) != given for earlier, given in known)
            known.append((guess, hint))
        return count


class PastGame(NamedTuple):
    game: Game
    results: list[Result]  # by place

    @property
    def wins(self) -> list[Result]:
        return [result for result in self.results if result.board.is_won]


def latest_games(room_id: int, page: int) -> tuple[list[PastGame], bool]:
    """One page, newest first, and whether there is another."""
    skipped = (page - 1) * PAGE_SIZE
    games = list(_finished(room_id).order_by("-number")[skipped : skipped + PAGE_SIZE + 1])
    return _with_results(games[:PAGE_SIZE]), len(games) > PAGE_SIZE


def games_after(room_id: int, number: int) -> list[PastGame]:
    """The next few."""
    return _with_results(list(_finished(room_id).filter(number__gt=number).order_by("number")[:PAGE_SIZE]))


def to_discuss(slug: str) -> list[Result] | None:
    """People's boards in a finished race, in an order that says nothing of whose each is."""
    games = _with_results(list(Game.objects.filter(slug=slug, ended_at__isnull=False, kind__in=kinds_with("hosted"))))
    if not games:
        return None
    played = [result for result in games[0].results if result.history]
    peoples = [result for result in played if not (result.board.seat.is_struck_off or result.board.seat.player.is_bot)]
    return sorted(peoples, key=lambda result: (not result.board.is_won, len(result.history), str(result.history)))


def _finished(room_id: int) -> QuerySet[Game]:
    return Game.objects.filter(room=room_id, ended_at__isnull=False)


def _with_results(games: list[Game]) -> list[PastGame]:
    histories: defaultdict[int, History] = defaultdict(list)
    rows = Row.objects.filter(board__game__in=games).order_by("number")
    for board_id, pegs, exact, misplaced in rows.values_list("board", "pegs", "exact", "misplaced"):
        histories[board_id].append((read_pegs(pegs), Hint(exact, misplaced)))
    boards = defaultdict(list)
    for board in Board.objects.filter(game__in=games).select_related("game", "seat__player").order_by("pk"):
        boards[board.game_id].append(board)
    return [PastGame(game, _placed(boards[game.pk], histories)) for game in games]


def _placed(boards: list[Board], histories: dict[int, History]) -> list[Result]:
    struck_off = {board.pk for board in boards if board.seat.is_struck_off}
    places = shown_places({board.pk: board.place for board in boards}, struck_off)
    results = [Result(board, places[board.pk], histories[board.pk]) for board in boards]
    return sorted(results, key=lambda result: result.place)
