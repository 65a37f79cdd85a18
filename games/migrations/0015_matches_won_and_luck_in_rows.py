from typing import Any

from django.db import migrations


def credit_finished_matches(apps: Any, schema_editor: Any) -> None:
    """A room has kept only its latest match."""
    database = schema_editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(database)
    rooms = apps.get_model("games", "Room").objects.using(database).exclude(rounds=None)
    for series in rooms.values_list("series", flat=True):
        if series.over and len(series.places) > 1:
            winners = [seat for seat, place in series.places.items() if place == 1]
            seats.filter(pk__in=winners, points__gt=0).update(matches_won=1)


def drop_reviews(apps: Any, schema_editor: Any) -> None:
    """Their luck is in bits. They are made again on request."""
    apps.get_model("games", "Review").objects.using(schema_editor.connection.alias).exclude(rows__isnull=True).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0014_skill_and_groups")]

    operations = [
        migrations.RunPython(credit_finished_matches, migrations.RunPython.noop),
        migrations.RunPython(drop_reviews, migrations.RunPython.noop),
    ]
