"""The new tables and columns. 0020 fills them, and 0021 drops what they replace."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.fields
import games.models.player

CASCADE, PROTECT = django.db.models.deletion.CASCADE, django.db.models.deletion.PROTECT


def _id() -> tuple[str, models.BigAutoField]:  # type: ignore[type-arg]
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("games", "0018_index_matches_won")]

    operations = [
        migrations.RemoveIndex("game", "game_daily"),
        migrations.RemoveIndex("game", "game_unscored"),
        migrations.RenameField("game", "scored", "has_figures"),
        migrations.AddField("game", "unranked", models.CharField(blank=True, max_length=20)),
        migrations.AddField("game", "in_group", models.BooleanField(default=False)),
        migrations.AddField("board", "kind", models.CharField(max_length=10, null=True)),
        migrations.AddField("board", "level", models.CharField(max_length=16, null=True)),
        migrations.AddField("board", "day", models.DateField(null=True)),
        migrations.AddField("board", "ended_at", models.DateTimeField(null=True)),
        migrations.AddField("board", "in_group", models.BooleanField(default=False)),
        migrations.AddField("board", "struck", models.BooleanField(default=False)),
        migrations.AddField("board", "unranked", models.CharField(blank=True, max_length=20)),
        migrations.AddField("board", "cut_short", models.BooleanField(default=False)),
        migrations.AddField("board", "second_attempt", models.BooleanField(default=False)),
        migrations.AddField("seat", "came_at", models.DateTimeField(null=True)),
        migrations.AddField("seat", "left_at", models.DateTimeField(null=True)),
        migrations.AddField("room", "just_for_fun", models.BooleanField(default=False)),
        migrations.AddField("player", "seen_on", models.DateField(default=games.models.player.today)),
        migrations.AddField("player", "device_links", models.PositiveIntegerField(default=0)),
        migrations.AddField("account", "name_is_email", models.BooleanField(default=False, editable=False)),
        migrations.AddField("account", "was_renamed", models.BooleanField(default=False, editable=False)),
        migrations.AddField("member", "name", models.CharField(blank=True, max_length=30)),
        migrations.AddField("group", "open_week", models.DateField(null=True)),
        migrations.AddField("group", "room", models.OneToOneField("games.room", PROTECT, null=True, related_name="+")),
        migrations.AddField(
            "record",
            "best_board",
            models.ForeignKey("games.board", PROTECT, db_index=False, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            "FormerName",
            [
                _id(),
                ("key", models.TextField(unique=True)),
                ("plain_key", models.TextField()),
                ("account", models.ForeignKey(settings.AUTH_USER_MODEL, CASCADE, related_name="former_names")),
            ],
        ),
        migrations.CreateModel(
            "Pupil",
            [
                ("member", models.OneToOneField("games.member", CASCADE, primary_key=True, serialize=False)),
                ("key", games.models.fields.PegsField(max_length=4)),
                ("card", models.CharField(max_length=32, unique=True)),
                ("sign_ins", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            "WrongKey",
            [
                _id(),
                ("way_in", models.CharField(max_length=10)),
                ("browser", models.CharField(db_index=True, max_length=16)),
                ("tried_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("pupil", models.ForeignKey("games.pupil", CASCADE, related_name="wrong_keys")),
            ],
        ),
        migrations.CreateModel(
            "Invitation",
            [
                _id(),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("group", models.ForeignKey("games.group", CASCADE, db_index=False, related_name="invitations")),
                ("player", models.ForeignKey("games.player", CASCADE, related_name="invitations")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("group", "player"), name="one_invitation")]},
        ),
        migrations.CreateModel(
            "WeekResult",
            [
                _id(),
                ("monday", models.DateField()),
                ("points", models.PositiveIntegerField()),
                ("cup", models.BooleanField(default=False)),
                ("group", models.ForeignKey("games.group", CASCADE, db_index=False, related_name="week_results")),
                (
                    "player",
                    models.ForeignKey(
                        "games.player", django.db.models.deletion.SET_NULL, null=True, related_name="week_results"
                    ),
                ),
            ],
            options={
                "verbose_name": "cup",
                "indexes": [
                    models.Index(fields=["group", "monday"], name="week_result"),
                    models.Index(condition=models.Q(cup=True), fields=["group", "player"], name="week_cup"),
                ],
            },
        ),
        migrations.CreateModel(
            "GroupMatch",
            [
                _id(),
                ("ended_at", models.DateTimeField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("group", models.ForeignKey("games.group", CASCADE, related_name="matches")),
                ("champions", models.ManyToManyField("games.player", related_name="group_matches")),
            ],
        ),
        migrations.CreateModel(
            "Skill",
            [
                _id(),
                ("level", models.CharField(max_length=16)),
                ("period", models.CharField(default="all", max_length=7)),
                ("listed", models.BooleanField(default=False)),
                ("games", models.PositiveIntegerField(default=0)),
                ("rows", models.FloatField(null=True)),
                ("too_lucky", models.BooleanField(default=False)),
                ("last_at", models.DateTimeField()),
                ("player", models.ForeignKey("games.player", CASCADE, db_index=False, related_name="skills")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "period", "level"), name="one_skill_per_table")
                ],
                "indexes": [
                    models.Index(
                        condition=models.Q(listed=True, rows__isnull=False),
                        fields=["level", "period", "rows", "-games", "last_at", "player_id"],
                        name="skill_table",
                    )
                ],
            },
        ),
    ]
