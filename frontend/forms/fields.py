from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.limits import NAME_LENGTH
from games.names import clean_name
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import Refused


class NameField(forms.CharField):
    def __init__(self, *, rule: Callable[[str], str] = clean_name, autocomplete: str, **options: Any) -> None:
        attrs = {"autocomplete": autocomplete, "maxlength": NAME_LENGTH, "spellcheck": "false"}
        super().__init__(
            label=_("Your name"),
            widget=forms.TextInput(attrs),
            error_messages={"required": REFUSALS[Reason.NAME_EMPTY]},
            **options,
        )
        self.rule = rule

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        try:
            return self.rule(typed) if typed else ""
        except Refused as refusal:
            raise forms.ValidationError(REFUSALS[refusal.code], code=refusal.code) from None


class KeyField(forms.ChoiceField):
    """A choice in any letter case. Left out, it is the field's initial value."""

    def to_python(self, value: Any) -> str:
        key = str(super().to_python(value)).strip().lower()
        return key if key or self.required else str(self.initial)


@contextmanager
def refusals_shown_on(form: forms.BaseForm, *, name_field: str | None = None) -> Iterator[None]:
    """Turn a service's refusal into an error of the form that asked for it."""
    try:
        yield
    except Refused as refusal:
        field = name_field if refusal.code.startswith("name_") else None
        form.add_error(field, forms.ValidationError(REFUSALS[refusal.code], code=refusal.code))


def compare_with_what_was_shown(form: forms.BaseForm, *names: str) -> None:
    """Then a form that was left open changes only what was typed in it, and undoes nobody's later change."""
    for name in names:
        form.fields[name].show_hidden_initial = not form.is_bound or form.add_initial_prefix(name) in form.data
