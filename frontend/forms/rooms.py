from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from frontend.display.wording import LEVEL_NAMES
from frontend.forms.fields import KeyField, NameField
from games.limits import TYPED_LENGTH
from games.models import Player
from games.queries.rooms import find_room
from games.room_codes import find_code


class NameForm(forms.Form):
    """Asks a visitor for a name, offers a guest theirs, and asks an account nothing."""

    name = NameField(autocomplete="nickname", required=False)

    def __init__(self, *args: Any, player: Player | None, name_needed: bool = True, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].required = name_needed and player is None
        if player and player.is_guest:
            self.initial["name"] = player.name
        elif player:
            del self.fields["name"]

    @property
    def typed_name(self) -> str:
        return str(self.cleaned_data.get("name", ""))


class NewGameForm(NameForm):
    level = KeyField(
        choices=list(LEVEL_NAMES.items()),
        initial="easy",
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose one of the four levels.")),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Room code or link"),
        validators=[MaxLengthValidator(TYPED_LENGTH, _("That is too long. Paste only the room's link."))],
        error_messages={"required": _("Type the room's code, or paste its link.")},
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false", "placeholder": "K7M2 QX9D"}
        ),
    )

    def clean_code(self) -> str:
        code = find_code(self.cleaned_data["code"])
        if code is None:
            raise forms.ValidationError(_("A room code has 8 letters and digits, and never 0, 1, I, L, O or U."))
        if find_room(code) is None:
            raise forms.ValidationError(_("There is no room with that code."))
        return code
