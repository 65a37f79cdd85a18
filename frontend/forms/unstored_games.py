"""Rows of the games that are not stored."""

import re

from django import forms

from games.coach.guide import LEVEL
from games.rules import Guess, Hint, read_pegs

_PEGS = rf"[0-{LEVEL.colours - 1}.]{{{LEVEL.pegs}}}"


class RowForm(forms.Form):
    pegs = forms.RegexField(r"^[0-9.]{1,10}\Z")

    def clean_pegs(self) -> Guess:
        return read_pegs(self.cleaned_data["pegs"])


class GuidedRowForm(RowForm):
    pegs = forms.RegexField(rf"^{_PEGS}\Z")
    rows = forms.RegexField(
        rf"^({_PEGS}:[0-9][0-9] ?){{0,{LEVEL.rows - 1}}}\Z", required=False
    )  # such as "012:11 301:02"

    def clean_rows(self) -> list[tuple[Guess, Hint]]:
        rows = re.findall(rf"({_PEGS}):(.)(.)", self.cleaned_data["rows"])
        return [(read_pegs(pegs), Hint(int(exact), int(misplaced))) for pegs, exact, misplaced in rows]
