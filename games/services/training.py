"""Moving along Train's path. Each step names where it starts from, so sending it twice moves only once."""

from django.db import transaction
from django.db.models import Max

from games.coach.path import RUNGS, Phase, rung_after
from games.models import Player, Training
from games.queries.training import Slip, has_solved_its_puzzle, next_question
from games.services.locks import lock_players


@transaction.atomic
def answer(player: Player, number: int, choice: int) -> dict[str, int] | None:
    """Returns what finds that question again, or None if it was not the one being asked."""
    training = _locked(player)
    if (training.answered, training.phase) != (number, Phase.QUESTIONS):
        return None
    question = next_question(training)
    if isinstance(question, Slip):
        asked, is_right = {"game": question.game}, choice in question.answers
        training.slips_after = question.game
    else:
        asked, is_right = {"rung": training.rung}, choice == question.fact.colour
        training.rung, training.phase = rung_after(training.rung, training.stage, is_right=is_right)
    training.answered, training.right = training.answered + 1, training.right + is_right
    training.save()
    return asked


@transaction.atomic
def go_on(player: Player, phase: str) -> None:
    """From the example to its questions, and from the puzzle to the next stage or, unsolved, to more questions."""
    training = _locked(player)
    if training.phase != phase:
        return
    if phase == Phase.PUZZLE and has_solved_its_puzzle(training):
        training.stage += 1
        training.rung = training.rung if training.is_done else training.stage * RUNGS
        training.phase = Phase.QUESTIONS if training.is_done else Phase.EXAMPLE
    else:
        training.phase = Phase.QUESTIONS
    if phase == Phase.EXAMPLE:
        training.puzzle_after = player.boards.finished().aggregate(latest=Max("game"))["latest"] or 0
    training.save()


def _locked(player: Player) -> Training:
    lock_players(player)
    return Training.objects.get_or_create(player=player)[0]
