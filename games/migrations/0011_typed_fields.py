import django.db.models.deletion
from django.db import migrations, models

from games.models import fields


class Migration(migrations.Migration):
    dependencies = [("games", "0010_mend_names_results_and_sessions")]

    operations = [
        # These columns stay as they are, and SQLite would copy every table to alter them.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("board", "given", fields.FreeRowsField(default=tuple)),
                migrations.AlterField("challenge", "secret", fields.PegsField(default=tuple, max_length=16)),
                migrations.AlterField("dailysecret", "secret", fields.PegsField(max_length=16)),
                migrations.AlterField("game", "secret", fields.PegsField(max_length=16)),
                migrations.AlterField("room", "series", fields.SeriesField(default="{}")),
                migrations.AlterField("room", "spectators", fields.WordsField(default=tuple)),
                migrations.AlterField("row", "pegs", fields.PegsField(max_length=16)),
            ]
        ),
        migrations.AlterField(
            "room",
            "owner",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.seat"
            ),
        ),
        migrations.AlterField("game", "custom", fields.LevelField(max_length=16, null=True)),
        migrations.AlterField("room", "custom", fields.LevelField(max_length=16, null=True)),
    ]
