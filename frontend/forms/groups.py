import re
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from frontend.display.wording import LEVEL_NAMES
from frontend.forms.fields import KeyField, NameField
from frontend.forms.rooms import NameForm
from games import limits
from games.models import Account, Group
from games.models.group import GroupKind
from games.names import clean_name, plain_key
from games.names.class_lists import Column
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import LEVELS, Code, Refused, read_code

COLUMN_NAMES = {
    Column.OTHER: _("Not a name"),
    Column.FIRST: _("First name"),
    Column.SURNAME: _("Surname"),
    Column.FULL: _("First name, then surname"),
    Column.BACKWARDS: _("Surname, then first name"),
}


def _clean_title(typed: str) -> str:
    try:
        return clean_name(typed)
    except Refused:
        raise Refused(Reason.BAD_TITLE) from None


class TitleForm(forms.Form):
    title = NameField(rule=_clean_title, autocomplete="off")
    title.label, title.error_messages["required"] = _("Title"), _("Type a title.")


class NewGroupForm(TitleForm, NameForm):
    level = KeyField(
        label=_("Level"),
        choices=[(key, LEVEL_NAMES[key]) for key in LEVELS],
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose Easy, Intermediate, Hard or Extreme.")),
    )
    kind = KeyField(choices=[(kind, kind) for kind in GroupKind], initial=GroupKind.FRIENDS, required=False)
    room = forms.CharField(required=False, max_length=limits.TYPED_LENGTH)  # that it is kept from


class ColleagueForm(forms.Form):
    colleague = forms.CharField(
        label=_("Your colleague's account name"),
        max_length=limits.TYPED_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, *args: Any, group: Group) -> None:
        super().__init__(*args)
        self._group = group

    def clean_colleague(self) -> Account:
        try:
            account = Account.objects.named(self.cleaned_data["colleague"])
        except Account.DoesNotExist:
            raise forms.ValidationError(_("No account has that name. Ask your colleague to sign up first.")) from None
        if account.player_id == self._group.owner_id:
            raise forms.ValidationError(_("That is your own name."))
        return account


class DeleteGroupForm(forms.Form):
    title = forms.CharField(label=_("Type its title to confirm"), widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, *args: Any, group: Group) -> None:
        super().__init__(*args)
        self._group = group

    def clean_title(self) -> str:
        typed, title = plain_key(self.cleaned_data["title"]), plain_key(self._group.title)
        if typed != title:
            raise forms.ValidationError(_("That is not its title, so nothing was deleted."))
        return typed


class PastedListForm(forms.Form):
    names = forms.CharField(
        label=_("Paste or type their names, one a line"),
        help_text=_("First names are enough, and keep less about each child on this server."),
        validators=[MaxLengthValidator(limits.PASTED_LIST_LENGTH, _("That is too long. Paste only the names."))],
        error_messages={"required": _("There are no names in that.")},
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
        strip=False,  # a first cell may be empty
    )

    def chosen_columns(self) -> list[Column]:
        typed = self.data.getlist("column") if isinstance(self.data, QueryDict) else []
        return [Column(role) if role in COLUMN_NAMES else Column.OTHER for role in typed]


class KeyForm(forms.Form):
    pupil = forms.IntegerField(
        min_value=1, max_value=2**62, error_messages=dict.fromkeys(["required", "invalid"], _("Tap your face first."))
    )
    key = forms.CharField(max_length=limits.TYPED_LENGTH, error_messages={"required": REFUSALS[Reason.WRONG_KEY]})

    def clean_key(self) -> Code:
        digits = re.sub(r"[\s,.-]", "", self.cleaned_data["key"])
        if not re.fullmatch("[0-5]{4}", digits):
            raise forms.ValidationError(_("A key has four pegs."))
        return read_code(digits)
