from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_coach_bots_daily_and_challenges")]

    operations = [
        migrations.AddField("room", "stamp", models.BigIntegerField(db_default=0)),
        # Left behind if an older backup was restored over this schema.
        migrations.RunSQL("DROP TABLE IF EXISTS games_lease", migrations.RunSQL.noop),
        migrations.CreateModel(
            "Lease",
            fields=[
                ("process", models.UUIDField(primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveField("connection", "expires_at"),
        # These change no table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("room", "host", "owner"),
                migrations.AlterField(
                    "room",
                    "owner",
                    models.ForeignKey("games.seat", models.SET_NULL, null=True, related_name="+", db_column="host_id"),
                ),
                migrations.AlterField("room", "kind", models.CharField(default="race", max_length=10)),
                migrations.AlterField("seat", "status", models.CharField(default="seated", max_length=10)),
                migrations.AlterField("player", "kind", models.CharField(default="guest", max_length=10)),
                migrations.AlterField("game", "ending", models.CharField(blank=True, max_length=10)),
            ]
        ),
    ]
