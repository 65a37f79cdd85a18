import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SETTINGS = (
    "CODEBREAKER_DATA_DIR",
    "CODEBREAKER_DEBUG",
    "CODEBREAKER_RATE_LIMITS",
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
