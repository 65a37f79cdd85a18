"""A player's place in Learn, and what comes next."""

from typing import NamedTuple

from games.coach import History
from games.coach.ladder import FORMS, step_numbered
from games.coach.proofs.steps import Form
from games.coach.questions import Question, make_question
from games.coach.review import flaw_of
from games.models import Board, Player, Training
from games.queries.coaching import history_of
from games.rules import Guess, Level, score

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


def form_to_show(training: Training, question: Question | Slip | None) -> Form | None:
    """The first that this step or its question needs, and that the learner has not seen worked."""
    needed = {*step_numbered(training.step).forms, *(question.forms if isinstance(question, Question) else ())}
    return next((form for form in FORMS if form in needed and form not in training.shown), None)


def next_question(training: Training) -> Question | Slip | None:
    """None when a puzzle comes next."""
    if training.puzzle:
        return None
    is_due = training.answered % SLIP_EVERY == SLIP_EVERY - 1
    slip = slip_in(training.player_id, game__gt=training.slips_after) if is_due else None
    return slip or question_at(training.player_id, training.answered, training.place.rung)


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
