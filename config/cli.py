"""The `codebreaker` command, which is also manage.py."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import __version__


def main() -> None:
    program, *arguments = sys.argv
    if "--version" in arguments or arguments == ["version"]:  # Django would give its own
        print(f"Codebreaker {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, whose mistakes deserve one line
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    if not arguments or arguments[0].startswith(("--host", "--port")):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
