import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0020_fill_board_facts_and_group_history")]

    operations = [
        migrations.RemoveField("board", "ranked"),
        migrations.RemoveField("game", "ranked"),
        migrations.RemoveField("room", "code_seen"),
        migrations.RemoveField("record", "average_before"),
        migrations.RemoveField("record", "best_game"),
        *(migrations.RemoveField("member", name) for name in ("key", "card", "wrong_keys", "waits_until")),
        migrations.AlterField("board", "kind", models.CharField(max_length=10)),
        migrations.AlterField("board", "level", models.CharField(max_length=16)),
        migrations.AlterField("seat", "came_at", models.DateTimeField()),
        migrations.AlterField("group", "open_week", models.DateField(db_index=True)),
        migrations.AlterField(
            "group", "room", models.OneToOneField("games.room", django.db.models.deletion.PROTECT, related_name="+")
        ),
        migrations.AddIndex("board", models.Index(fields=["player", "level", "ended_at"], name="board_history")),
        migrations.AddIndex(
            "board",
            models.Index(condition=models.Q(day__isnull=False), fields=["player", "day"], name="board_own_days"),
        ),
        migrations.AddIndex(
            "board", models.Index(condition=models.Q(day__isnull=False), fields=["day", "level"], name="board_daily")
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(ended_at__isnull=False, has_figures=False), fields=["ended_at"], name="game_unscored"
            ),
        ),
    ]
