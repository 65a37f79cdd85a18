"""Reading pupils' names out of what a teacher pastes. She sees the result before it is saved."""

import re
from collections import Counter
from typing import NamedTuple

from games.names import name_key, without_accents

_FIRST_NAME = r"(first|given|fore) ?names?|names?|noms?|nombres?"
_SURNAME = r"(sur|last ?|family ?)names?|cognoms?|apellidos?"
_PUPILS = r"pupils?|students?|children|alumn\w+|estudiant\w*"
_CLASS = r"classe?|clase|year|grade|grupo?|group|curso?|l?lista?|register"
_HEADING = re.compile(rf"\b({_FIRST_NAME}|{_SURNAME}|{_PUPILS}|{_CLASS})\b|:$")
_NUMBERING = re.compile(r"^(#?\d+\s*[.):\u00ba\u00aa\u2013-]*|[-*\u2022\u00b7\u2013])\s*")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
MOST_HEADINGS = 3


class ClassList(NamedTuple):
    names: list[str]
    headings: list[str]  # the lines that were left out


def read_class_list(pasted: str) -> ClassList:
    lines = [line for line in _INVISIBLE.sub("", pasted).splitlines() if _cells(line)]
    headings: list[str] = []
    while lines and len(headings) < MOST_HEADINGS and _HEADING.search(_folded(lines[0])):
        headings.append(lines.pop(0))
    if len(lines) == 1 and len(listed := _cells(lines[0].replace(",", ";"))) > 2:
        lines = listed  # all on one line
    surname_first = any(
        re.match(rf"\W*({_SURNAME})", _folded(cells[0])) for cells in map(_cells, headings) if cells[1:]
    )
    return ClassList([_name_in(line, surname_first) for line in lines], [" ".join(line.split()) for line in headings])


def first_names_only(names: list[str], taken: list[str]) -> list[str]:
    """With an initial, or else in full, where first names alone would be equal."""
    words = [name.split() for name in names]
    forms = [[parts[0], f"{parts[0]} {parts[1][0]}." if parts[1:] else parts[0], " ".join(parts)] for parts in words]
    counts = Counter(key for choices in forms for key in set(map(name_key, choices)))
    counts.update(map(name_key, taken))
    return [next((form for form in choices if counts[name_key(form)] == 1), choices[-1]) for choices in forms]


def short_names(names: list[str]) -> list[str]:
    """Never more than a first name and an initial. Where those are equal too, faces tell them apart."""
    shortest = first_names_only(names, [])
    return [f"{words[0]} {words[1][0]}." if words[1:] else words[0] for words in map(str.split, shortest)]


def _name_in(line: str, surname_first: bool) -> str:
    cells = _cells(line)
    if len(cells) == 1 and cells[0].count(", ") == 1:  # as registers have it: "Puig, Aina"
        cells, surname_first = cells[0].split(", "), True
    return " ".join([cells[-1], *cells[:-1]] if surname_first else cells)


def _cells(line: str) -> list[str]:
    """Without numbers, addresses and empty ones."""
    cells = (_NUMBERING.sub("", " ".join(cell.split()).strip('"')) for cell in re.split(r"[\t;|]|,(?! )", line))
    return [cell for cell in cells if "@" not in cell and any(letter.isalpha() for letter in cell)]


def _folded(text: str) -> str:
    return without_accents(name_key(text))
