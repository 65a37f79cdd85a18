"""Bring the .po files up to date with the source, and compile them: `make translations`."""

import os
from pathlib import Path

import django
from django.core.management import call_command

LOCALE = Path("frontend/locale")
NOT_THE_GAME = [".*", "benchmarks", "docs", "node_modules", "scripts", "static", "tests"]


def extract() -> None:
    for domain in ("django", "djangojs"):
        call_command(
            "makemessages",
            "--no-location",
            "--no-obsolete",
            "--no-wrap",
            domain=domain,
            locale=[folder.name for folder in LOCALE.iterdir()],
            ignore_patterns=NOT_THE_GAME,
            verbosity=0,
        )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    extract()
    call_command("compilemessages", ignore_patterns=NOT_THE_GAME, verbosity=0)
