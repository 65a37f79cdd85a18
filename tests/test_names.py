import unicodedata
from contextlib import suppress

import pytest
from django.utils import translation

from games.names import clean_account_name, clean_name, distinct_name, name_key
from games.room_codes import find_code, new_code
from games.rules import Refused

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Núria \u00a0 Puig\t", "Núria Puig"),
        ("Nu\u0301ria", "Núria"),
        ("<b>Sam</b>", "<b>Sam</b>"),
        ("李雷", "李雷"),
        ("\U0001f469\u200d\U0001f680", "\U0001f469\u200d\U0001f680"),
        ("x" * 30, "x" * 30),
        (f"Ewan {SCOTLAND}", f"Ewan {SCOTLAND}"),
        (SCOTLAND, SCOTLAND),
    ],
)
def test_names_are_tidied(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("x" * 31, "name_too_long"),
        ("a\x00b", "name_hidden_characters"),
        ("a\ud800", "name_hidden_characters"),
        ("\u202eadmin", "name_hidden_characters"),
        ("\u200b", "name_hidden_characters"),
        ("\u3164\u2800", "name_empty"),
        ("\u200d\ufe0f", "name_empty"),
        ("\u0301", "name_empty"),
        ("   ", "name_empty"),
        ("\ufffc", "name_empty"),
        ("\ufffc \U0001d159", "name_empty"),
        ("Ann" + SCOTLAND[1:], "name_hidden_characters"),
    ],
)
def test_names_are_refused_with_a_reason(typed, code):
    with pytest.raises(Refused, match=code):
        clean_name(typed)


@pytest.mark.parametrize("typed", ["a/b", "..", "!!"])
def test_an_account_name_must_fit_in_a_link(typed):
    with pytest.raises(Refused, match="name_not_linkable"):
        clean_account_name(typed)


@pytest.mark.parametrize("other", ["núria", "NÚRIA", "Nu\u0301ria", "\uff2eúria", "Nú\u200dria"])
def test_forms_of_one_name_share_a_key(other):
    assert name_key(other) == name_key("Núria")


def test_a_taken_name_gets_the_first_free_number_within_the_limit():
    assert distinct_name("SAM", {"sam", "sam 2"}) == "SAM 3"
    assert distinct_name("x" * 30, {"x" * 30}) == "x" * 28 + " 2"


@pytest.mark.parametrize(
    "typed",
    [
        "K7M2QX9D",
        " k7m2 qx9d ",
        "k7m2\u2013qx9d.",
        "https://games.example/r/K7M2QX9D/",
        "Race me! http://192.168.1.4:8000/r/k7m2qx9d?utm=1 now",
        "example.org/r/K7M2QX9D/watch/",
        "the code: k7m2 qx9d!",
        "example.org/K7M2QX9D",
    ],
)
def test_a_code_is_found_in_what_people_type(typed):
    assert find_code(typed) == "K7M2QX9D"


@pytest.mark.parametrize("typed", ["", "K7M2", "K7M2QX9DD", "K7M2QX90"])
def test_what_is_no_code(typed):
    assert find_code(typed) is None


def test_new_codes_differ_and_have_no_look_alikes():
    codes = {new_code() for _ in range(500)}
    assert len(codes) == 500
    assert not set("".join(codes)) & set("01ILOU")


@pytest.mark.parametrize("reader", [clean_name, name_key, find_code])
def test_no_long_text_is_normalised(monkeypatch, reader):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    with suppress(Refused):
        reader("a" + "\u0344" * 16_000 + "\u0316" * 16_000)
    assert 0 < max(lengths) <= 1000


@pytest.mark.parametrize("language", ["en", "ca", "es"])
def test_nobody_can_pass_for_a_former_player(language):
    with translation.override(language), pytest.raises(Refused, match="name_reserved"):
        clean_name(translation.gettext("Former player").upper())
