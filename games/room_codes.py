"""Room codes: about 39 random bits, in letters and digits that are hard to mix up."""

import re

from django.utils.crypto import get_random_string

from games.names import without_accents

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8

_LINK = re.compile(r"/R/([A-Z0-9-]+)")
_WORD = re.compile(rf"\b[{ALPHABET}]{{4}}[ -]?[{ALPHABET}]{{4}}\b")


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def find_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: any case, with spaces or dashes, or inside a link."""
    text = without_accents(typed).upper()
    candidates = [*_LINK.findall(text), text, *reversed(_WORD.findall(text))]
    squeezed = (re.sub(r"[\W_]", "", candidate) for candidate in candidates)
    return next((code for code in squeezed if len(code) == LENGTH and set(code) <= set(ALPHABET)), None)


def spaced(code: str) -> str:
    """The code in two halves, for reading aloud."""
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"
