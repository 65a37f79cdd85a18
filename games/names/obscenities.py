"""Plain obscenities in a public name. Whatever gets past is for players to report."""

from functools import cache

import regex
from glin_profanity import Filter

from games.names import plain_key, without_accents

# The library lists these, and they are also people's names, or harmless in one.
_ALLOWED = """
    anal ass asno bastardo boner bs butt cock cocks concha cono coon coons cum cumming dick domination escort guro
    hardcore heroina hoe hooker infierno kike lolita marica martillo mf nazi negro orina paki pinche pis poon quim
    santorum scat semen shota simp skeet snatch spunk tit trio verga wank xx xxx
"""
# It has no Catalan, and little Spanish. These are model-written, and leave out "merda", which is a Turkish name.
_MORE = """
    cabrona cagondeu capullo chingada cojones collons culero fag fillputa gilipolles joder mamon malparida malparido
    malparit marieton pendeja pendejo polla puto putes putos subnormal sudaca tortillera zorra
"""
# These are in no name, so they are looked for inside words too.
_ANYWHERE = """
    asshole arsehole bigdick blowjob bullshit cagondeu cocksuck comemierda dickhead faggot filldeputa fillputa fuck
    gilipoll hijadeputa hijaputa hijodeputa hijoputa hijueputa maricon mierda nigger putamadre putamare shithead
    suckmy whore
"""
_PLURAL = regex.compile(r"(?<=\w{3})e?s\b")


def is_obscene(name: str) -> bool:
    """Also as in "big_word", "BigWord", "word99" and "words"."""
    plain = plain_key(name)
    words = plain_key(" ".join(regex.findall(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+", without_accents(name))))
    singular = [regex.sub(r"(?<=\w{4})s\b", "", words), _PLURAL.sub("", words)]
    is_inside = any(word in text for word in _ANYWHERE.split() for text in (plain, words))
    return is_inside or any(_filter().is_profane(text) for text in (plain, words, *singular))


@cache
def _filter() -> Filter:
    allowed = [*_ALLOWED.split(), "coño", "heroína", "trío"]  # which it would match without their accents
    return Filter({"languages": ["english", "spanish"], "ignore_words": allowed, "custom_words": _MORE.split()})
