import os
import re
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SETTINGS = (
    "CODEBREAKER_CONTACT",
    "CODEBREAKER_DATA_DIR",
    "CODEBREAKER_DEBUG",
    "CODEBREAKER_METRICS_TOKEN",
    "CODEBREAKER_PUBLIC_RACES",
    "CODEBREAKER_RATE_LIMITS",
    "CODEBREAKER_SIGNUPS",
    "CODEBREAKER_TRUSTED_PROXIES",
    "DATABASE_URL",
    "EMAIL_FROM",
    "EMAIL_URL",
    "PUBLIC_URL",
    "REDIS_URL",
    "SECRET_KEY",
)


def clean_environment(**settings):
    dropped = (*SETTINGS, "DJANGO_SETTINGS_MODULE", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in dropped} | {
        name: str(value) for name, value in settings.items()
    }


def shell_block(page, having):
    """The one block of commands in a page of the manual that has these words."""
    blocks = re.findall(r"```sh\n(.*?)```", (PROJECT / "docs" / page).read_text(), re.DOTALL)
    [block] = [block for block in blocks if having in block]
    return block
