"""Room codes: about 39 random bits, in letters and digits that are hard to mix up."""

import re

from django.utils.crypto import get_random_string

from games.names import without_accents

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8
GROUP_LENGTH = 12  # a group's link lasts for years

_LINK = re.compile(r"/R/([A-Z0-9-]+)")
_WORD = re.compile(rf"\b[{ALPHABET}]{{4}}[ -]?[{ALPHABET}]{{4}}\b")


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def new_group_code() -> str:
    return get_random_string(GROUP_LENGTH, ALPHABET)


def find_group_code(typed: str) -> str | None:
    code = re.sub(r"[\W_]", "", without_accents(typed).upper())
    return code if len(code) == GROUP_LENGTH and set(code) <= set(ALPHABET) else None


def resembles_a_group_code(typed: str) -> bool:
    """With a letter wrong, missing or added."""
    return re.fullmatch(rf"[ -]*(\w[ -]*){{{GROUP_LENGTH - 1},{GROUP_LENGTH + 1}}}", typed) is not None


def find_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: any case, with spaces or dashes, or inside a link."""
    text = without_accents(typed).upper()
    candidates = [*_LINK.findall(text), text, *reversed(_WORD.findall(text))]
    squeezed = (re.sub(r"[\W_]", "", candidate) for candidate in candidates)
    return next((code for code in squeezed if len(code) == LENGTH and set(code) <= set(ALPHABET)), None)


def spaced(code: str) -> str:
    """In fours, for reading aloud."""
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
