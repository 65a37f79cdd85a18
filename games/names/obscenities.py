"""Plain obscenities in a public name, as whole words. Whatever gets past is for players to report."""

from functools import cache

import regex
from glin_profanity import Filter

from games.names import name_key, without_accents

# The library lists these, and they are also people's names, or harmless in one.
_ALLOWED = """
    anal ass asno bastardo boner bs butt cock cocks concha cono coon coons cum cumming dick domination escort guro
    hardcore hoe hooker infierno kike lolita marica martillo mf nazi negro orina paki pinche pis poon santorum scat
    semen shota simp skeet snatch spunk tit trio verga wank xx xxx
"""
# It has no Catalan. These are model-written, and leave out "merda", which is a Turkish name.
_CATALAN = "cabronas cagondeu collons fillputa gilipolles malparida malparit marieton"


def is_obscene(name: str) -> bool:
    """Also as in "big_word", "BigWord" and "word99"."""
    words = " ".join(regex.findall(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+", without_accents(name)))
    return any(_filter().is_profane(without_accents(name_key(text))) for text in (name, words))


@cache
def _filter() -> Filter:
    allowed = [*_ALLOWED.split(), "coño", "trío"]  # which it would match without their accents
    return Filter({"languages": ["english", "spanish"], "ignore_words": allowed, "custom_words": _CATALAN.split()})
