"""Moving along Learn's ladder. Each move names where it starts from, so sending it twice moves only once."""

from django.db import transaction

from games.coach.ladder import puzzle_to_jump_to
from games.models import Board, Player, Training
from games.queries.training import Slip, form_to_show, next_question
from games.rules import Status
from games.services.locks import lock_players


@transaction.atomic
def answer(player: Player, number: int, choice: int) -> dict[str, int] | None:
    """Returns what finds that question again, or None if it was not the one being asked."""
    training = _locked(player)
    question = next_question(training)
    if training.answered != number or question is None or form_to_show(training, question):
        return None
    if isinstance(question, Slip):
        asked, is_right = {"game": question.game}, choice in question.answers
        training.slips_after = question.game
    else:
        asked, is_right = {"rung": training.place.rung}, choice == question.fact.colour
        training.step, training.easier_first = training.place.after(is_right=is_right)
    training.answered, training.right = training.answered + 1, training.right + is_right
    training.save()
    return asked


@transaction.atomic
def note_example(player: Player, form: str) -> None:
    training = _locked(player)
    if form == form_to_show(training, next_question(training)):
        training.shown = (*training.shown, form)
        training.save()


@transaction.atomic
def aim_at(player: Player, stage: int | None) -> Training:
    """Begins a jump to a later stage, or calls it off."""
    training = _locked(player)
    is_ahead = stage is not None and stage > training.stage and puzzle_to_jump_to(stage)
    if stage != training.jump_to and (is_ahead or stage is None):
        training.jump_to, training.jump_solved = stage, 0
        training.save()
    return training


def note_clue(board_id: int) -> None:
    """A puzzle is then finished for no credit."""
    Board.objects.filter(pk=board_id, status=Status.PLAYING).update(had_clue=True)


def _locked(player: Player) -> Training:
    lock_players(player)
    return Training.objects.get_or_create(player=player)[0]
