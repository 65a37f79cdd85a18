from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from frontend.display.wording import DIFFICULTY_NAMES, LEVEL_NAMES, RULE_NAMES
from frontend.forms.fields import KeyField, NameField, refusals_shown_on
from frontend.visitor.zones import find_zone
from games.limits import TYPED_LENGTH
from games.models import Player
from games.play.formats import FORMATS, Kind
from games.queries.rooms import find_room
from games.reasons import Reason
from games.refusals import REFUSALS
from games.room_codes import find_code, resembles_a_group_code
from games.rules import LEVELS
from games.rules.levels import CUSTOM, PRESETS, custom_level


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


class RealNameForm(forms.Form):
    name = NameField(autocomplete="nickname")


class SomeoneElseForm(RealNameForm):
    key = forms.CharField(
        label=_("Key"),
        required=False,
        max_length=TYPED_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric"}),
    )


class NewGameForm(NameForm):
    level = KeyField(
        choices=list(LEVEL_NAMES.items()),
        initial="easy",
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose one of the levels.")),
    )
    pegs, colours, rows, max_repeats = (forms.IntegerField(required=False) for _rule in RULE_NAMES)

    def __init__(self, *args: Any, kind: str = Kind.RACE, **options: Any) -> None:
        super().__init__(*args, **options)
        self.any_level = FORMATS[kind].any_level

    def clean_level(self) -> str:
        level: str = self.cleaned_data["level"]
        if level not in LEVELS and not self.any_level:
            raise forms.ValidationError(_("That level has no leaderboard. Play it in a room or in practice."))
        return level

    def clean(self) -> None:
        self.cleaned_data["custom"] = None
        if self.cleaned_data.get("level") == CUSTOM:
            with refusals_shown_on(self):
                self.cleaned_data["custom"] = custom_level(*(self.cleaned_data.get(name) or 0 for name in RULE_NAMES))


class DailyForm(NewGameForm):
    tz = forms.CharField(required=False, max_length=TYPED_LENGTH)
    number = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)
    late = forms.BooleanField(required=False)  # without it, a page that was left open starts no old code by mistake

    def clean_tz(self) -> ZoneInfo:
        zone = find_zone(self.cleaned_data["tz"] or "UTC")
        if zone is None:
            raise forms.ValidationError(_("That time zone is not known. Write it like Europe/Madrid."))
        return zone


class PuzzleForm(NewGameForm):
    difficulty = KeyField(choices=list(DIFFICULTY_NAMES.items()), initial="gentle", required=False)


class MadeCodeForm(NameForm):
    level = KeyField(choices=[(key, LEVEL_NAMES[key]) for key in PRESETS])
    pegs = forms.RegexField(
        r"^[0-9]{1,10}$", error_messages=dict.fromkeys(["required", "invalid"], REFUSALS[Reason.BAD_SECRET])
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
        if not (code and find_room(code)) and resembles_a_group_code(self.cleaned_data["code"]):
            raise forms.ValidationError(_("No group has that code. Check it letter by letter."))
        if code is None:
            raise forms.ValidationError(_("A room code has 8 letters and digits, and never 0, 1, I, L, O or U."))
        if find_room(code) is None:
            raise forms.ValidationError(_("There is no room with that code."))
        return code
