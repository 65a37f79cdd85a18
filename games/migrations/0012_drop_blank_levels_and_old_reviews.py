from typing import Any

from django.db import migrations


def drop_reviews_without_facts(apps: Any, schema_editor: Any) -> None:
    """Those of format 1. They are made again on request."""
    reviews = apps.get_model("games", "Review").objects.using(schema_editor.connection.alias)
    reviews.filter(rows__isnull=False, rows__0__facts__isnull=True).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0011_typed_fields")]

    operations = [
        *(
            migrations.RunSQL(
                f"UPDATE {table} SET custom = NULL WHERE custom = ''",
                f"UPDATE {table} SET custom = '' WHERE custom IS NULL",
            )
            for table in ("games_game", "games_room")
        ),
        migrations.RunPython(drop_reviews_without_facts, migrations.RunPython.noop),
    ]
