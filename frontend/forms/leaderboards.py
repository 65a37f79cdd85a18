import re

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import KeyField
from frontend.forms.paging import PageForm
from frontend.forms.rooms import NameForm
from games.limits import TYPED_LENGTH
from games.rules import LEVELS


def _one_of(*keys: str) -> KeyField:
    message = f"Must be one of: {', '.join(keys)}."
    choices = [(key, key) for key in keys]
    return KeyField(choices=choices, initial=keys[0], required=False, error_messages={"invalid_choice": message})


class TableForm(PageForm):
    """The query string of a leaderboard."""

    ranking = _one_of("best", "average", "skill")
    period = forms.CharField(required=False)
    mode = _one_of("solo", "race")
    who = _one_of("everyone", "raced")

    def clean_period(self) -> str:
        period: str = self.cleaned_data["period"].lower() or "all"
        if not re.fullmatch("all|month|2[0-9]{3}-(0[1-9]|1[0-2])", period):
            raise forms.ValidationError("Must be one of: all, month, or a month such as 2027-01.")
        return period


class SearchableTableForm(TableForm):
    ranking = _one_of("skill", "best", "average")
    name = forms.CharField(required=False, max_length=TYPED_LENGTH)


class RaceAPlayerForm(NameForm):
    level = KeyField(
        choices=[(key, key) for key in LEVELS],
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose Easy, Intermediate, Hard or Extreme.")),
    )


class ProfileForm(PageForm):
    level = KeyField(choices=[(key, key) for key in LEVELS], initial="", required=False)
    until = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)  # a daily code's number
