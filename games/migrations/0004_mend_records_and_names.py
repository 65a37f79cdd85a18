from collections import Counter
from typing import Any

from django.db import migrations, models
from django.db.models import Exists, F, OuterRef, Subquery

import games.models.account
from games.models.record import ALL_TIME, month_of


def mend(apps: Any, schema_editor: Any) -> None:
    def table(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    accounts, boards, records = table("games.Account"), table("games.Board"), table("games.Record")

    # A race is won only against a rival.
    records.filter(kind="solo").update(firsts=0)
    rivals = boards.filter(game=OuterRef("game")).exclude(pk=OuterRef("pk"))
    alone = boards.filter(~Exists(rivals), game__kind="race", game__struck=False, ranked=True, status="won", place=1)
    lone_wins: Counter[tuple[int, str, str]] = Counter()
    for player, level, ended_at in alone.values_list("player", "game__level", "game__ended_at"):
        lone_wins.update((player, level, period) for period in (ALL_TIME, month_of(ended_at)))
    for (player, level, period), wins in lone_wins.items():
        record = records.filter(player=player, level=level, period=period, kind="race", firsts__gte=wins)
        record.update(firsts=F("firsts") - wins)

    # Nothing stays of a deleted account but its nameless boards.
    records.filter(player__kind="deleted").delete()
    logged = table("admin.LogEntry").filter(content_type__app_label="games", content_type__model="account")
    for entry in logged:
        if not accounts.filter(pk=entry.object_id).exists():
            logged.filter(pk=entry.pk).update(object_repr="", change_message="")

    # A guest's rename could race with their sign-up.
    misnamed = table("games.Player").filter(kind="account", account__isnull=False).exclude(name=F("account__username"))
    misnamed.update(name=Subquery(accounts.filter(player=OuterRef("pk")).values("username")))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_room_engine"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [
        migrations.AlterField(
            "account",
            "username",
            models.CharField("name", max_length=30, unique=True, validators=[games.models.account.validate_name]),
        ),
        migrations.RunPython(mend, migrations.RunPython.noop),
    ]
