from django.db import migrations, models

import games.faces


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_drop_blank_levels_and_old_reviews"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="face",
            field=models.PositiveSmallIntegerField(default=games.faces.random_face),
        ),
        migrations.AddField(
            model_name="room",
            name="title",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.RunSQL(
            "UPDATE games_player SET face = CASE strength"
            " WHEN 'casual' THEN 1 WHEN 'steady' THEN 2 WHEN 'expert' THEN 3 ELSE 4 + id - id / 48 * 48 END",
            migrations.RunSQL.noop,
        ),
    ]
