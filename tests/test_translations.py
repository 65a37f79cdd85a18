import gettext
import re
import shutil
import subprocess
import sys
import tomllib

import polib
import pytest
from django.utils import translation

from frontend.display.wording import LEVEL_NAMES, palette
from games.reasons import Reason
from games.refusals import REFUSALS
from tests.support.environment import PROJECT, clean_environment
from tests.support.programs import find_program

CATALOGUES = [
    f"frontend/locale/{lang}/LC_MESSAGES/{name}.po" for lang in ("ca", "es") for name in ("django", "djangojs")
]


def source_strings(path):
    return {(entry.msgid, entry.msgid_plural) for entry in polib.pofile(path)}


def test_the_catalogues_hold_just_the_strings_of_the_source(tmp_path):
    find_program("xgettext", package="gettext")
    for folder in ("config", "frontend", "games", "scripts"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    environment = clean_environment(CODEBREAKER_DATA_DIR=tmp_path / ".data")
    subprocess.run([sys.executable, "-m", "scripts.translations"], cwd=tmp_path, env=environment, check=True)
    for path in CATALOGUES:
        assert source_strings(PROJECT / path) == source_strings(tmp_path / path), "Run: make translations"


@pytest.mark.parametrize("path", CATALOGUES)
def test_every_string_is_translated_with_its_values_and_compiled(path):
    def values(text):
        return sorted(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))

    with (PROJECT / path).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in polib.pofile(PROJECT / path):
        assert entry.translated(), f"Missing or fuzzy: {entry.msgid}"
        if entry.msgid_plural:
            forms = [compiled.ngettext(entry.msgid, entry.msgid_plural, count) for count in (1, 2)]
        else:
            forms = [compiled.pgettext(entry.msgctxt, entry.msgid) if entry.msgctxt else compiled.gettext(entry.msgid)]
        assert forms == (list(entry.msgstr_plural.values()) or [entry.msgstr]), "Run: make translations"
        sources = [entry.msgid, entry.msgid_plural][: len(forms)]
        assert list(map(values, forms)) == list(map(values, sources)), entry.msgid


@pytest.mark.parametrize("path", CATALOGUES)
def test_each_language_has_one_word_for_each_thing(path):
    def says(pattern, text):
        return re.search(pattern, re.sub(r"%\(\w+\)[sd]|\{\w+\}", "", text), re.IGNORECASE)

    language = path.split("/")[2]
    things = tomllib.loads((PROJECT / "tests/data/glossary.toml").read_text())["things"]
    other_words = []
    for entry in polib.pofile(PROJECT / path):
        for text in list(entry.msgstr_plural.values()) or [entry.msgstr]:
            for thing in things:
                lacks_the_word = says(thing["english"], entry.msgid) and not says(thing[language], text)
                never = thing.get(f"never_{language}")
                if lacks_the_word or (never and says(never, text)):
                    other_words.append((thing[language], text))
    assert other_words == []


@pytest.mark.parametrize(
    ("language", "letters"),
    [
        ("en", "Re Ye Bl Or Vi Gr Br Bk Gy Pi"),
        ("ca", "Ve Gr Bl Ta Vi Vd Ma Ne Gs Ro"),
        ("es", "Ro Am Az Na Vi Ve Ma Ne Gr Ra"),
    ],
)
def test_peg_letters(language, letters):
    with translation.override(language):
        assert [colour.letters for colour in palette()] == letters.split()


def test_the_levels_in_catalan():
    with translation.override("ca"):
        assert list(map(str, LEVEL_NAMES.values()))[:4] == ["Fàcil", "Intermedi", "Difícil", "Extrem"]


def test_every_refusal_has_words():
    source = "".join(path.read_text() for path in (PROJECT / "games").rglob("*.py"))
    spelled_out = set(re.findall(r'Refused\("(\w+)"', source))  # by games.rules, which imports nothing of ours
    assert spelled_out < set(Reason) == set(REFUSALS)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("language", "words"), [("ca", ["massa curta", "correu"]), ("es", ["demasiado corta", "correo"])]
)
def test_djangos_own_errors_are_translated_too(client, language, words):
    fields = {"username": "", "password1": "123456", "password2": "", "email": "x"}
    page = client.post("/accounts/signup/", fields, headers={"Accept-Language": language}).text
    errors = " ".join(re.findall(r'class="error"[^>]*>([^<]+)', page))
    assert all(word in errors for word in words)
    assert not re.search(r"\b(This|Enter)\b", errors)


@pytest.mark.parametrize(
    ("language", "out_of_rows", "which"), [("ca", "Files esgotades", "quina."), ("es", "Filas agotadas", "cuál.")]
)
def test_wording_that_misled(language, out_of_rows, which):
    catalogue = polib.pofile(PROJECT / "frontend" / "locale" / language / "LC_MESSAGES" / "djangojs.po")
    assert catalogue.find("Out of rows").msgstr == out_of_rows
    assert catalogue.find("The hint does not say which one.").msgstr_plural[0].endswith(which)
