"""Writes the scripts' message types from the server's structs: `make generated`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import inspect

from games.protocol import incoming, outgoing

TARGET = Path(__file__).resolve().parents[1] / "frontend" / "assets" / "js" / "protocol.d.ts"
PLAIN = {
    inspect.IntType: "number",
    inspect.BoolType: "boolean",
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.NoneType: "null",
}


def declarations() -> str:
    named: dict[str, str] = {}
    unions = [
        f"export type {name} = {_written(inspect.type_info(union), named)};"
        for name, union in (("ClientMessage", incoming.Message), ("ServerMessage", outgoing.Message))
    ]
    lines = ["// Generated from games/protocol by `make generated`. Do not edit.", *unions, *named.values()]
    return "\n\n".join(lines) + "\n"


def _written(kind: Any, named: dict[str, str]) -> str:
    match kind:
        case inspect.UnionType():
            return " | ".join(_written(option, named) for option in kind.types)
        case inspect.LiteralType():
            return " | ".join(f'"{value}"' for value in kind.values)
        case inspect.EnumType():
            return " | ".join(f'"{member.value}"' for member in kind.cls)
        case inspect.ListType() | inspect.VarTupleType():
            return f"Array<{_written(kind.item_type, named)}>"
        case inspect.StructType() | inspect.DataclassType():
            name: str = kind.cls.__name__
            fields = "".join(f"  {field};\n" for field in _fields(kind, named))
            named[name] = f"export interface {name} {{\n{fields}}}"
            return name
    return PLAIN[type(kind)]


def _fields(kind: Any, named: dict[str, str]) -> Iterator[str]:
    if tag := getattr(kind, "tag", None):
        yield f'type: "{tag}"'
    for field in kind.fields:
        yield f"{field.name}{'' if field.required else '?'}: {_written(field.type, named)}"


if __name__ == "__main__":
    TARGET.write_text(declarations())
