"""The `codebreaker` command, which is also manage.py."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, whose mistakes deserve one line
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--host", "--port")):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
