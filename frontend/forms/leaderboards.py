from frontend.forms.fields import KeyField
from frontend.forms.paging import PageForm


def _one_of(*keys: str) -> KeyField:
    message = f"Must be one of: {', '.join(keys)}."
    choices = [(key, key) for key in keys]
    return KeyField(choices=choices, initial=keys[0], required=False, error_messages={"invalid_choice": message})


class TableForm(PageForm):
    """The query string of a leaderboard."""

    ranking = _one_of("best", "average")
    period = _one_of("all", "month")
    mode = _one_of("solo", "race")
    who = _one_of("everyone", "raced")
