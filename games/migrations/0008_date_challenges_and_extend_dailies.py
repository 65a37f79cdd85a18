from datetime import timedelta
from typing import Any

from django.db import migrations, models


def date_challenges(apps: Any, schema_editor: object) -> None:
    """The end of its game is the nearest thing to a date that an older challenge has."""
    ends = apps.get_model("games", "Board").objects.filter(pk=models.OuterRef("board")).values("game__ended_at")
    apps.get_model("games", "Challenge").objects.filter(board__isnull=False).update(created_at=models.Subquery(ends))


def extend_open_daily_games(apps: Any, schema_editor: object) -> None:
    """They were to end at midnight in UTC, and now last until their date is over everywhere."""
    later = models.F("time_limit_at") + timedelta(hours=12)
    games = apps.get_model("games", "Game").objects.filter(day__isnull=False, ended_at__isnull=True)
    games.update(time_limit_at=later, due_at=later)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_reasons_to_come_back")]

    operations = [
        migrations.RunPython(date_challenges, migrations.RunPython.noop),
        migrations.RunPython(extend_open_daily_games, migrations.RunPython.noop),
    ]
