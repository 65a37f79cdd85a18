from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0026_carry_training_over")]

    operations = [migrations.RemoveField("training", name) for name in ("stage", "phase", "rung", "puzzle_after")]
