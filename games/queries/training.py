"""A player's place in Train, and the question that comes next."""

from typing import NamedTuple

from games.coach import History
from games.coach.questions import Question, make_question
from games.coach.review import flaw_of
from games.models import Board, Player, Training
from games.play.formats import Kind
from games.queries.coaching import history_of
from games.rules import Guess, Level, Status, score

SLIP_EVERY = 4  # questions
MOST_ROWS_OF_A_SLIP = 6


class Slip(NamedTuple):
    """A row of the player's own that went against a hint. Which?"""

    game: int
    level: Level
    history: History
    guess: Guess

    @property
    def answers(self) -> list[int]:
        code = [peg or 0 for peg in self.guess]
        return [number for number, (pegs, hint) in enumerate(self.history, start=1) if score(code, pegs) != hint]


def training_of(player: Player | None) -> Training:
    """Not saved, if they have not begun."""
    return (Training.objects.filter(player=player).first() if player else None) or Training(player=player)


def next_question(training: Training) -> Question | Slip:
    is_due = training.answered % SLIP_EVERY == SLIP_EVERY - 1
    slip = slip_in(training.player_id, game__gt=training.slips_after) if is_due else None
    return slip or question_at(training.player_id, training.answered, training.rung)


def question_at(player_id: int, number: int, rung: int) -> Question:
    return make_question(rung, f"{player_id}/{number}")


def slip_in(player_id: int, **which: int) -> Slip | None:
    """The first with rows to choose from, in the earliest of their latest few games that has one."""
    slipped = Board.objects.filter(player=player_id, against_hints__gt=0, given=(), **which).select_related("game")
    for board in reversed(slipped.order_by("-game_id")[:5]):
        level, history = board.game.rules, history_of(board)
        for index in range(2, min(len(history), MOST_ROWS_OF_A_SLIP + 1)):
            if flaw_of(level, history[:index], history[index][0])[0] == "hint":
                return Slip(board.game_id, level, history[:index], history[index][0])
    return None


def has_solved_its_puzzle(training: Training) -> bool:
    won = Board.objects.filter(player=training.player_id, status=Status.WON, game__gt=training.puzzle_after)
    return won.filter(kind=Kind.PUZZLE).exists()
