"""What a finished puzzle does on Learn's ladder, in the transaction that ends it."""

from games import models
from games.coach.ladder import PUZZLES_TO_JUMP, first_step_of, forms_before
from games.play.state import Game
from games.store.records import lock_players


def credit_puzzle(game: Game) -> None:
    """Only the kind that the ladder is asking for counts, wherever it was begun."""
    board = models.Board.objects.filter(game=game.id).first()
    if board is None or not lock_players([board.player_id]):
        return
    training = models.Training.objects.filter(player=board.player_id).first()
    if training is None or training.puzzle != (game.level, game.difficulty):
        return
    if training.jump_to is None:
        training.step, training.easier_first = training.place.after(is_right=board.is_solved)
    else:
        training.jump_solved += board.is_solved
        if training.jump_solved == PUZZLES_TO_JUMP:
            training.step, training.easier_first = first_step_of(training.jump_to), 0
            training.shown = tuple(forms_before(training.jump_to))
            training.jump_to, training.jump_solved = None, 0
    training.save()
