"""Splitting what a teacher pastes into rows of cells, and telling which cells cannot be names."""

import csv
import re
from email.utils import getaddresses

from games.names import plain_key

Row = list[str]

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_SEPARATOR_LINE = re.compile(r"\A\s*\"?sep=(.)\"?\s*$", re.IGNORECASE | re.MULTILINE)
_MARK = re.compile(r"^(#?\d+\s*[.):\u00ba\u00aa\u2013-]+\s*|#?\d+\s+|\(?[a-zA-Z]\)\s*|[a-z]\.\s+|[^\w(<=+@'\u2019]+)+")
_ADDRESS = re.compile(r"<?[^\s<,;]+@[^\s>,;]+>?")
_AND = re.compile(r"\s*[,;]\s*(?:(?:and|i|y|e|&)\s+)?|\s+(?:and|i|y|e|&)\s+(?=[^,;]*$)")
_SEXES = re.compile(r"\w|(fe)?male|boy|girl|nen|nena|noi|noia|nin[oa]|home|dona|hombre|mujer|(mascul|femen)\w*")
_CLASS = re.compile(r"(group|grupo?|class|classe|clase|year|curso?|grade|form|room|aula) \w{1,2}")


def split_sheet(pasted: str) -> list[Row]:
    """Without empty rows. Every row has as many cells as the longest."""
    text = _INVISIBLE.sub("", pasted)
    stated = _SEPARATOR_LINE.match(text)
    lines = [line for line in _SEPARATOR_LINE.sub("", text).splitlines(keepends=True) if line.strip()]
    if len(lines) == 1 and (listed := _list_on_one_line(lines[0].strip())):
        return [[_tidy(name)] for name in listed]
    lines = [re.sub(r"(?<=\S) {3,}(?=\S)", "\t", line) for line in lines] if "\t" not in text else lines
    separator = stated[1] if stated else _separator_of(lines)
    rows = [[_tidy(cell) for cell in row] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows if any(row)]


def without_marks(cell: str) -> str:
    """Its number or bullet, and any email address."""
    return _MARK.sub("", _ADDRESS.sub("", cell)).strip(' ,;"\u201c\u201d\u00ab\u00bb')


def could_be_names(column: list[str]) -> bool:
    """False for numbers, dates, addresses, sexes and classes."""
    cells = [plain_key(without_marks(cell)) for cell in column]
    return any(
        re.search(r"[^\W\d]", cell) and not (re.search(r"\d", cell) or _SEXES.fullmatch(cell) or _CLASS.fullmatch(cell))
        for cell in cells
    )


def _separator_of(lines: list[str]) -> str:
    """A comma and a space may be those of "Puig, Aina", so they part columns only if nothing else explains them."""
    unquoted = [re.sub(r'"[^"]*"', '""', line) for line in lines]
    for separator in "\t;|":
        if any(separator in line for line in unquoted):
            return separator
    has_columns = any(re.search(r',\S|,.*,|",|, *"', line.strip()) for line in unquoted)
    return "," if has_columns else "\t"


def _list_on_one_line(line: str) -> list[str]:
    if len(re.findall(r"<[^\s<>]+@[^\s<>]+>", line)) > 1:  # a mail's "To" line
        return [name for name, _ in getaddresses([line.replace(">;", ">,").rstrip(",")]) if name]
    if "\t" in line or "@" in line or '"' in line:
        return []
    if all(part.count(",") == 1 for part in line.strip(";.").split(";")) and ";" in line.strip(";"):
        return line.strip(";.").split(";")
    names = _AND.split(line.strip(",;."))
    is_a_sentence = not re.search(r"[,;]\S", line) and (len(names) > 2 or re.search(r"\s(and|&)\s", line))
    return names if is_a_sentence else []


def _tidy(cell: str) -> str:
    return " ".join(cell.split())
