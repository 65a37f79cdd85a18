"""Reading pupils' names out of a sheet. Its header says which columns they are in, or else the teacher is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from games.names import name_key, plain_key
from games.names.sheets import Row, could_be_names, split_sheet, without_marks


class Column(StrEnum):
    OTHER = auto()
    FIRST = auto()
    SURNAME = auto()
    FULL = auto()  # "Aina Puig", or "Puig, Aina"
    BACKWARDS = auto()  # "Puig Aina"


class Name(NamedTuple):
    first: str
    surname: str = ""

    @property
    def full(self) -> str:
        return f"{self.first} {self.surname}".strip()

    @property
    def with_initial(self) -> str:
        return f"{self.first} {self.surname[0]}." if self.surname else self.first


class Sheet(NamedTuple):
    header: Row | None
    rows: list[Row]
    left_out: list[str]  # titles, totals and page numbers
    columns: list[Column] | None  # None if they cannot be told


_FIRST = r"(first|given|fore|christian) ?names?|first|(nom|nombre) de pila|prenom|vorname"
_NAME = r"names?|noms?|nombres?"
_SURNAME = r"(sur|last ?|family ?)names?|last|((primer|segon|segundo|[12]\w{0,2}) )?(cognoms?|apellidos?)( ?[12])?"
_PUPIL = r"pupils?|students?|child|children|alumn\w+|estudiant\w*"
_OF_A_PUPIL = rf"^({_PUPIL})( s)? (?=.)| (de|del|de l|de la|of) ({_PUPIL})( a)?$"
_HEADERS = {
    Column.FIRST: _FIRST,
    Column.SURNAME: _SURNAME,
    Column.BACKWARDS: rf"({_SURNAME}) (i |y |and )?({_FIRST}|{_NAME})",
    Column.FULL: (
        rf"{_NAME}|({_PUPIL})( as?| es)?|full ?name|nom complet|nombre completo"
        rf"|({_FIRST}|{_NAME}) (i |y |and )?({_SURNAME})"
    ),
}
_TITLE = re.compile(
    r"\b(class|classe|clase|year|grade|grupo?|group|curso?|l?lista?|llistat|listado|register|roster|pupils|students"
    r"|alumnes|alumnos|school|escola|colegio|col.legi|institut|instituto|ceip|academy|primary|primaria)\b|^\d\w? ?\w?$"
)
_NO_PUPIL = re.compile(
    rf":$|^totals?\b|^(page|pagina|pag)\W+\d|^\d+ ({_PUPIL})$"
    r"|^(hi|hello|dear|hola|bon dia|buenos dias|benvolgu\w+|estimad\w+)\b.*[,!]$|^(sent from|enviat des|enviado desde) "
    r"|^(printed|impres|impreso|generated|date|data|fecha|teacher|tutora?|mestr[ae]|profesora?|maestr[ao])\b.*[:\d]"
)
_NOTE = re.compile(r"\s*(\(.*|\[.*|:\s.*|\s[-\u2013\u2014]\s.*|\s(ADHD|ASD|EAL|EHCP|IEP|SEND|NEE|NESE|TDAH?|TEA)\b.*)$")
_SIGN_OFF = re.compile(
    r"((many )?thanks|thank you|(kind |best )?(regards|wishes)|(moltes |muchas )?graci[ae]s|salutacions|(un )?saludos?"
    r"|atentament|atentamente)\W*"
)
_A_FIRST_NAME = re.compile(r"(?![A-Z]{2,}$)[^\W\da-z][^\d]*")
ROWS_ABOVE_A_HEADER = 8


def read_sheet(pasted: str) -> Sheet:
    rows = split_sheet(pasted)
    start = next((number for number, row in enumerate(rows[:ROWS_ABOVE_A_HEADER]) if _is_a_header(row)), None)
    while start is not None and start + 1 < len(rows) and _is_a_header(rows[start + 1]):
        start += 1  # "Pupils" was its title
    header = None if start is None else rows[start]
    above, rows = ([], rows) if start is None else (rows[:start], rows[start + 1 :])
    while rows and sum(map(bool, rows[0])) == 1 and _is_a_title(rows[0]):
        above.append(rows.pop(0))
    end = next((number for number, row in enumerate(rows) if _SIGN_OFF.fullmatch(plain_key(_line(row)))), len(rows))
    pupils = [row for row in rows[:end] if row != header and not _NO_PUPIL.search(plain_key(_line(row)))]
    left_out = [_line(row) for row in (*above, *rows) if row not in pupils and row != header]
    columns = _columns_by_header(header) if header else _columns_by_contents(pupils)
    is_clear = columns is not None and all(_is_clear(row, columns) for row in pupils)
    return Sheet(header, pupils, left_out, columns if is_clear else None)


def names_in(rows: Sequence[Row], columns: Sequence[Column]) -> list[Name]:
    """Nothing is taken from any other column, and nothing from a note after a name."""
    return [name for row in rows if (name := _name_in(row, columns)).first]


def are_usable(columns: Sequence[Column]) -> bool:
    return sum(column not in (Column.OTHER, Column.SURNAME) for column in columns) == 1


def first_names_only(names: Sequence[Name], taken: Sequence[str] = ()) -> list[str]:
    """With an initial, or else in full, where first names alone would be equal. An initial that was typed stays."""
    forms = [[name.first, name.with_initial, name.full][name.full == name.with_initial :] for name in names]
    counts = Counter(key for name in names for key in set(map(name_key, (name.first, name.with_initial, name.full))))
    counts.update(map(name_key, taken))
    return [next((form for form in choices if counts[name_key(form)] == 1), choices[-1]) for choices in forms]


def as_listed(names: Sequence[Name], listed: Sequence[str]) -> list[str | None]:
    """For each, the name that the class has for them already, if it can be nobody else's."""
    by_key = {name_key(name): name for name in listed}
    forms = [list(dict.fromkeys(map(name_key, (name.full, name.with_initial, name.first)))) for name in names]
    found: list[str | None] = [None] * len(names)
    for length in range(3):
        claims = Counter(keys[length] for keys, known in zip(forms, found, strict=True) if keys[length:] and not known)
        for index, keys in enumerate(forms):
            if not found[index] and keys[length:] and claims[keys[length]] == 1:
                found[index] = by_key.pop(keys[length], None)
    return found


def short_names(names: list[str]) -> list[str]:
    """Never more than a first name and an initial. Where those are equal too, faces tell them apart."""
    split = [_split(name) for name in names]
    counts = Counter(name_key(name.first) for name in split)
    return [name.first if counts[name_key(name.first)] == 1 else name.with_initial for name in split]


def _line(row: Row) -> str:
    return " ".join(filter(None, row))


def _column_headed(cell: str) -> Column:
    words = " ".join(re.findall(r"\w+", plain_key(cell)))
    plain = re.sub(_OF_A_PUPIL, "", words)
    matches = (column for column, header in _HEADERS.items() for text in (words, plain) if re.fullmatch(header, text))
    return next(matches, Column.OTHER)


def _is_a_header(row: Row) -> bool:
    return any(_column_headed(cell) != Column.OTHER for cell in row)


def _is_a_title(row: Row) -> bool:
    return _TITLE.search(plain_key(_line(row) if "@" not in _line(row) else without_marks(_line(row)))) is not None


def _columns_by_header(header: Row) -> list[Column] | None:
    columns = [_column_headed(cell) for cell in header]
    if Column.FIRST in columns:
        columns = [Column.OTHER if column in (Column.FULL, Column.BACKWARDS) else column for column in columns]
    elif Column.SURNAME in columns:
        columns = [Column.FIRST if column == Column.FULL else column for column in columns]
    return columns if are_usable(columns) else None


def _columns_by_contents(rows: list[Row]) -> list[Column] | None:
    filled = [list(cells) for cells in zip(*rows, strict=True)]
    is_alone = sum(map(any, filled)) == 1
    columns = [Column.FULL if (is_alone and any(cells)) or could_be_names(cells) else Column.OTHER for cells in filled]
    return columns if are_usable(columns) else None


def _is_clear(row: Row, columns: list[Column]) -> bool:
    """Only a comma says where a surname ends, and what follows a comma has to be a first name."""
    for cell, column in zip(map(_without_note, row), columns, strict=True):
        before, comma, after = cell.partition(",")
        if column == Column.BACKWARDS and " " in cell and not comma:
            return False
        is_in_capitals = before.isupper() and after.isupper()
        if comma and column in (Column.FULL, Column.BACKWARDS) and could_be_names([after]):
            words_fit = "," not in after and (
                is_in_capitals or cell.islower() or _A_FIRST_NAME.fullmatch(after.strip())
            )
            if not words_fit:
                return False
    return True


def _without_note(cell: str) -> str:
    return _NOTE.sub("", without_marks(cell))


def _name_in(row: Row, columns: Sequence[Column]) -> Name:
    cells = [(column, _without_note(cell)) for cell, column in zip(row, columns, strict=False)]
    surname = " ".join(cell for column, cell in cells if column == Column.SURNAME and cell)
    column, cell = next(((column, cell) for column, cell in cells if column not in (Column.OTHER, Column.SURNAME)))
    before, comma, after = (part.strip() for part in cell.partition(","))
    if not any(letter.isalpha() for letter in cell):
        return Name("")
    if column == Column.FIRST:
        return Name(before, surname)
    if comma and could_be_names([after]) and (column == Column.BACKWARDS or _is_clear([cell], [column])):
        return Name(after, before)
    if column == Column.BACKWARDS:
        return Name(*reversed(before.rsplit(" ", 1)))
    return _split(f"{before} {surname}")


def _split(full: str) -> Name:
    return Name(*full.strip().split(" ", 1))
