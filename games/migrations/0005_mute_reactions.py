from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_mend_records_and_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="muted",
            field=models.BooleanField(default=False),
        ),
    ]
