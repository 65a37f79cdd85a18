from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth import password_validation
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import NameField
from games.models import Account
from games.names import clean_account_name, has_email
from games.names.obscenities import is_obscene
from games.reasons import Reason
from games.refusals import REFUSALS


def password_field(label: Any, autocomplete: str, help_text: Any = "", *, kept: bool = False) -> forms.CharField:
    """One that is `kept` is still there when its form is shown again."""
    widget = forms.PasswordInput({"autocomplete": autocomplete}, render_value=kept)
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class GuestGamesForm(forms.Form):
    """The field is drawn by `accounts/bring_games.html`."""

    leave_games = forms.BooleanField(required=False, widget=forms.HiddenInput)


class IdentityForm(forms.Form):
    username = NameField(rule=clean_account_name, autocomplete="username")
    email = forms.EmailField(
        label=_("Email (optional)"),
        help_text=_("Used only to log in, and to reset your password if this server sends mail."),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    account: Account | None = None

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if self.account and "username" not in self.changed_data:
            return name
        reasons = {
            Reason.NAME_IS_EMAIL: has_email(name),
            Reason.NAME_TAKEN: Account.objects.is_taken(name, by_other_than=self.account),
            Reason.NAME_OBSCENE: is_obscene(name),
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), None):
            raise forms.ValidationError(REFUSALS[reason], code=reason)
        return name


class SignUpForm(GuestGamesForm, IdentityForm):
    password1 = password_field(_("Password"), "new-password", _("At least 8 characters."), kept=True)
    password2 = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)  # only programs send it
    field_order = ("username", "password1", "email")

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(password, Account(username=self.cleaned_data.get("username", "")))
        return password

    def clean(self) -> None:
        if "password2" in self.data and self.data["password2"] != self.data.get("password1"):
            raise forms.ValidationError(_("The two passwords are not the same."))


class LogInForm(GuestGamesForm):
    login = forms.CharField(
        label=_("Your name or email"),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}),
    )
    password = password_field(_("Password"), "current-password")
    account: Account

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request = request

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        account = auth.authenticate(self.request, username=typed["login"], password=typed["password"])
        if account is None:
            raise forms.ValidationError(_("That name and password do not match an account."))
        self.account = account

    def get_user(self) -> Account:
        return self.account
