import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_other_ways_to_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="addressee",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="challenge",
            name="seen_until",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="room",
            name="code_seen",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="gathers_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="reply_to",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.game"
            ),
        ),
        migrations.AddIndex(
            model_name="board",
            index=models.Index(condition=models.Q(("place__isnull", True)), fields=["player"], name="board_open"),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(
                condition=models.Q(("gathers_until__isnull", False)), fields=("level",), name="one_gathering_per_level"
            ),
        ),
    ]
