from django import forms

from frontend.forms.fields import KeyField
from frontend.forms.paging import PageForm
from games.limits import TYPED_LENGTH
from games.rules import LEVELS


def _one_of(*keys: str) -> KeyField:
    message = f"Must be one of: {', '.join(keys)}."
    choices = [(key, key) for key in keys]
    return KeyField(choices=choices, initial=keys[0], required=False, error_messages={"invalid_choice": message})


class TableForm(PageForm):
    """The query string of a leaderboard."""

    ranking = _one_of("best", "average", "skill")
    period = _one_of("all", "month")
    mode = _one_of("solo", "race")
    who = _one_of("everyone", "raced")


class SearchableTableForm(TableForm):
    name = forms.CharField(required=False, max_length=TYPED_LENGTH)


class ProfileForm(PageForm):
    level = KeyField(choices=[(key, key) for key in LEVELS], initial="", required=False)
    until = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)  # a daily code's number
