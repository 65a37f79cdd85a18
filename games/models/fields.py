"""Fields that keep the game's own values as text. Models and the engine's structs then hold the same values."""

from typing import Any

import msgspec
from django.db import models

from games.play.state import Series
from games.rules import read_pegs, write_pegs
from games.rules.head_start import read_given, write_given
from games.rules.levels import read_level, write_level


class _AsText:
    read: Any
    write: Any
    _pyi_private_set_type: Any  # what django-stubs takes such a field to hold
    _pyi_private_get_type: Any

    def from_db_value(self, text: str | None, *context: object) -> Any:
        return None if text is None else type(self).read(text)

    def to_python(self, value: Any) -> Any:
        return self.from_db_value(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return value if value is None or isinstance(value, str) else type(self).write(value)


class PegsField(_AsText, models.CharField):  # type: ignore[type-arg]
    read, write = read_pegs, write_pegs


class LevelField(_AsText, models.CharField):  # type: ignore[type-arg]
    read, write = read_level, write_level


class FreeRowsField(_AsText, models.TextField):  # type: ignore[type-arg]
    read, write = read_given, write_given


class WordsField(_AsText, models.TextField):  # type: ignore[type-arg]
    read, write = (lambda text: tuple(text.split())), " ".join


class SeriesField(_AsText, models.TextField):  # type: ignore[type-arg]
    read, write = msgspec.json.Decoder(Series).decode, (lambda series: msgspec.json.encode(series).decode())
