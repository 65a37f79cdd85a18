from typing import Any

from django.db import migrations

from games.names import plain_key


def fold(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("games", "Account").objects
    for pk, username, stored in list(accounts.values_list("pk", "username", "plain_key")):
        if plain_key(username) != stored:
            accounts.filter(pk=pk).update(plain_key=plain_key(username))


class Migration(migrations.Migration):
    dependencies = [("games", "0023_last_call_and_awards")]
    operations = [migrations.RunPython(fold, migrations.RunPython.noop)]
