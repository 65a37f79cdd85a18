from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [("games", "0024_fold_apostrophes_in_plain_keys")]

    operations = [
        migrations.AddField("board", "had_clue", models.BooleanField(default=False)),
        migrations.AddField("training", "step", models.PositiveIntegerField(default=1)),
        migrations.AddField("training", "easier_first", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("training", "shown", games.models.fields.WordsField(default=tuple)),
        migrations.AddField("training", "jump_to", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("training", "jump_solved", models.PositiveSmallIntegerField(default=0)),
    ]
