import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_mute_reactions"),
    ]

    operations = [
        migrations.AddField(
            model_name="board",
            name="given",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="challenge",
            name="made_level",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="challenge",
            name="maker",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="made_codes", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="secret",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="custom",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="ranked",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="game",
            name="setter",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="setting_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="custom",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="room",
            name="rounds",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="secret_by",
            field=models.CharField(default="server", max_length=10),
        ),
        migrations.AddField(
            model_name="room",
            name="series",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="seat",
            name="head_start",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="board",
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, to="games.board"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("setter__isnull", False)), fields=["setter"], name="game_setter"),
        ),
    ]
