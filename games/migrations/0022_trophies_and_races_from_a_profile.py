from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def close_the_months_before_the_upgrade(apps: Any, schema_editor: Any) -> None:
    """The first trophies are for the month of the upgrade."""
    database = schema_editor.connection.alias
    if apps.get_model("games", "Skill").objects.using(database).exists():
        last_month = timezone.now().replace(day=1) - timedelta(days=1)
        apps.get_model("games", "ClosedMonth").objects.using(database).create(month=f"{last_month:%Y-%m}")


class Migration(migrations.Migration):
    dependencies = [("games", "0021_drop_what_the_facts_replace")]

    operations = [
        migrations.AddField("challenge", "from_profile", models.BooleanField(default=False)),
        migrations.AlterField(
            "challenge",
            "board",
            models.ForeignKey(
                "games.board", django.db.models.deletion.PROTECT, db_index=False, null=True, related_name="challenges"
            ),
        ),
        migrations.AddConstraint(
            "challenge", models.UniqueConstraint(fields=("board", "from_profile"), name="one_challenge_per_board")
        ),
        migrations.CreateModel(
            "ClosedMonth", [("month", models.CharField(max_length=7, primary_key=True, serialize=False))]
        ),
        migrations.CreateModel(
            "Trophy",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("level", models.CharField(max_length=16)),
                ("month", models.CharField(max_length=7)),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey("games.player", django.db.models.deletion.CASCADE, related_name="trophies"),
                ),
            ],
            options={
                "verbose_name_plural": "trophies",
                "constraints": [
                    models.UniqueConstraint(fields=("month", "level", "place"), name="one_trophy_per_place")
                ],
            },
        ),
        migrations.AlterField(
            "player",
            "merged_into",
            models.ForeignKey(
                "games.player",
                django.db.models.deletion.CASCADE,
                db_index=False,
                null=True,
                related_name="merged_guests",
            ),
        ),
        migrations.AddIndex(
            "player",
            models.Index(fields=["merged_into"], condition=models.Q(merged_into__isnull=False), name="player_merged"),
        ),
        migrations.RunPython(close_the_months_before_the_upgrade, migrations.RunPython.noop),
    ]
