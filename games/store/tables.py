"""Which model stores which of the engine's structs. Their fields are matched by name, when this is imported."""

from collections.abc import Callable, Collection, Mapping
from operator import attrgetter
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model
from msgspec import Struct

from games import models
from games.play import state

S = TypeVar("S", bound=Struct)


class Table(Generic[S]):
    def __init__(
        self,
        struct: type[S],
        model: type[Model],
        *,
        parent: str = "",
        children: Collection[str] = (),
        others: Collection[str] = (),
    ) -> None:
        """`children` are the struct's fields that other tables hold. `others` are the model's that it lacks."""
        self.struct, self.model = struct, model
        fields = {field.name: field for field in model._meta.concrete_fields}
        self.parent = fields.pop(parent) if parent else None
        fields = {name: field for name, field in fields.items() if name not in others}

        # A struct inside the struct, such as a room's settings, is spread over columns of the same table.
        hints = {name: hint for name, hint in get_type_hints(struct).items() if name not in children}
        self.parts = {name: hint for name, hint in hints.items() if name not in fields and _is_struct(hint)}
        paths = {name: name for name in hints if name not in self.parts}
        for part, kind in self.parts.items():
            hints |= get_type_hints(kind)
            paths |= {name: f"{part}.{name}" for name in kind.__struct_fields__}
        self.loaded = list(paths)
        # A column named after a property, such as a board's row count, is written for queries and never read back.
        paths |= {
            name: name for name in fields if isinstance(getattr(struct, name, None), property) and name not in paths
        }

        if unmatched := paths.keys() ^ fields.keys():
            raise ImproperlyConfigured(f"The {struct.__name__} struct and model must both have: {sorted(unmatched)}")
        if mixed := [name for name in self.loaded if fields[name].null != (type(None) in get_args(hints[name]))]:
            raise ImproperlyConfigured(f"The {struct.__name__} struct and model must agree on None for: {mixed}")
        self.fields = [fields[name] for name in paths]
        # A foreign key to a struct stores its id. One that may be None is read from a property, as in `game_id`.
        for name in self.loaded:
            if fields[name].is_relation and int not in (hints[name], *get_args(hints[name])):
                paths[name] = f"{name}_id" if fields[name].null else f"{name}.id"
        self.values_of: Callable[[S], tuple[Any, ...]] = attrgetter(*paths.values())  # in the order of `fields`

    def build(self, stored: Mapping[str, Any], **whole: Any) -> S:
        """`whole` has its children, and the structs to put in place of ids."""
        values = {name: stored[name] for name in self.loaded}
        for part, kind in self.parts.items():
            values[part] = kind(**{name: values.pop(name) for name in kind.__struct_fields__})
        return self.struct(**values | whole)


def _is_struct(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Struct)


PLAYERS = Table(state.Player, models.Player, others=["name", "merged_into", "created_at", "seen_on", "device_links"])
ROOMS = Table(state.Room, models.Room, children=["seats", "connections"], others=["reply_to", "created_at"])
SEATS = Table(state.Seat, models.Seat, parent="room")
CONNECTIONS = Table(state.Connection, models.Connection, parent="room")
GAMES = Table(state.Game, models.Game, parent="room", children=["boards"], others=["has_figures", "struck"])
BOARDS = Table(
    state.Board,
    models.Board,
    parent="game",
    children=["rows"],
    others=[
        "struck",
        "second_attempt",
        "rows_without_luck",
        "against_hints",
        "codes_at_crack",
        "tosses_lost",
        "won_race",
        "had_clue",
    ],
)
ROWS = Table(state.Row, models.Row, parent="board", others=["id"])
