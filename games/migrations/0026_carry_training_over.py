"""A stage and a rung become a numbered step. A stage's puzzle that was already won still counts."""

from typing import Any

from django.db import migrations

RUNGS = 6
FIRST_STEPS = (1, 7, 13, 19, 26, 33, 40, 47, 54, 61)  # of each stage, and then of what comes after the last
FORMS_OF_STAGES = (
    "nothing_counted all_counted",
    "none_placed all_placed placed_needs placed_full none_misplaced",
    "counted_needs rest_needs rest_full counted_full",
    "only_slot code_needs few_slots only_colour code_full",
    "compare_slots compare_colours",
    "suppose",
)


def carry_over(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    puzzles_won = apps.get_model("games", "Board").objects.using(database).filter(kind="puzzle", status="won")
    for training in apps.get_model("games", "Training").objects.using(database).iterator():
        stage, height = training.stage, training.rung - training.stage * RUNGS
        if stage == len(FIRST_STEPS) - 1:
            height = 0
        elif training.phase == "puzzle":
            is_won = puzzles_won.filter(player=training.player_id, game__gt=training.puzzle_after).exists()
            stage, height = (stage + 1, 0) if is_won else (stage, RUNGS)
        training.step, training.easier_first = FIRST_STEPS[stage] + max(0, height), max(0, -height)
        training.shown = tuple(" ".join(FORMS_OF_STAGES[:stage]).split())
        training.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0025_ladder_of_steps")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
