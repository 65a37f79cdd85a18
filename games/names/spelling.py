"""What may be a name, and when two names are the same."""

import unicodedata
from collections.abc import Container
from itertools import count
from typing import Literal

import regex

from games.limits import NAME_LENGTH, TYPED_LENGTH
from games.reasons import Reason
from games.rules import Refused

# Joiners and variation selectors are left out: Persian, Indic scripts and emoji need them.
_FORBIDDEN = regex.compile(r"[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}]--[\u200c\u200d]]", regex.V1)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")
# Without the letters and symbols that are drawn as nothing, or stand for what could not be pasted.
_VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}\p{S}]--[\ufffc\ufffd\U00013441\U00013442\U0001d159]]", regex.V1)
# The flags of Scotland, Wales and England are a black flag followed by invisible tags.
_FLAG_TAGS = regex.compile(r"(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f")
_EMAIL = regex.compile(r"\S ?@ ?[\w-]+[.,]\p{L}{2}")

_PUNCTUATION = str.maketrans("\u2018\u2019\u02bc\u2032`\u2010\u2011\u2013", "'''''---")
# Unicode does not take these apart into a letter and an accent.
_LETTERS_WITH_A_STROKE = str.maketrans("łøđðħ\u0131þæœ", "loddhitao")

# What pages call a deleted or removed player, in each language.
RESERVED = {"former player", "antic jugador", "antiguo jugador"}


def clean_name(typed: str) -> str:
    """A name as it is stored and shown, or `Refused`."""
    name = _normalised("NFC", " ".join(typed.split()))
    if len(name) > NAME_LENGTH:
        raise Refused(Reason.NAME_TOO_LONG)
    if _FORBIDDEN.search(_FLAG_TAGS.sub("", name)):
        raise Refused(Reason.NAME_HIDDEN_CHARACTERS)
    if not _VISIBLE.search(name_key(name)):
        raise Refused(Reason.NAME_EMPTY)
    if name_key(name) in RESERVED:
        raise Refused(Reason.NAME_RESERVED)
    return name


def clean_account_name(typed: str) -> str:
    """An account's name is also one segment of its profile's address."""
    name = clean_name(typed)
    if "/" in name or not any(letter.isalnum() for letter in name_key(name)):
        raise Refused(Reason.NAME_NOT_LINKABLE)
    return name


def has_email(name: str) -> bool:
    """Not any name with an @, such as "P@ul"."""
    return _EMAIL.search(name_key(name)) is not None


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or Unicode form.

    Folded here, because SQLite and PostgreSQL disagree about the case of non-ASCII letters.
    """
    shown = _INVISIBLE.sub("", _FORBIDDEN.sub(" ", _FLAG_TAGS.sub("", name)))
    folded = _normalised("NFKC", _normalised("NFKC", shown).casefold())
    return " ".join(folded.split())


def twin_key(name: str) -> str:
    """Also equal for names that differ only in which apostrophe, hyphen or Catalan dot a keyboard gave."""
    key = name_key(name.replace("\u00b4", "'")).translate(_PUNCTUATION)
    return regex.sub(r"(?<=l)[.\u2022\u2219\u22c5](?=l)", "\u00b7", key)


def plain_key(name: str) -> str:
    """Also equal for names that differ only in their accents."""
    return without_accents(twin_key(name))


def sort_key(name: str) -> str:
    return plain_key(name).translate(_LETTERS_WITH_A_STROKE)


def without_accents(text: str) -> str:
    return regex.sub(r"\p{Mn}", "", _normalised("NFKD", text))


def distinct_name(name: str, taken_keys: Container[str]) -> str:
    """The name itself or, if it is taken, the first free one of "Sam 2", "Sam 3" and so on."""
    candidate, numbers = name, count(2)
    while name_key(candidate) in taken_keys:
        suffix = f" {next(numbers)}"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def _normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    return unicodedata.normalize(form, text[:TYPED_LENGTH])
