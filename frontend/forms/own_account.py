from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from frontend.forms.accounts import IdentityForm, password_field
from frontend.forms.fields import compare_with_what_was_shown
from games import faces
from games.models import Account
from games.services import accounts


def check_password(request: HttpRequest, password: str) -> None:
    """Through the backend, so that these guesses are limited like any others."""
    if auth.authenticate(request, username=request.user.get_username(), password=password) is None:
        raise forms.ValidationError(_("That is not your password."))


class DetailsForm(IdentityForm):
    password = password_field(_("Current password"), "current-password", _("Needed only to change your email."))
    opted_out = forms.BooleanField(label=_("Keep my name off the leaderboards and every public page"), required=False)
    account: Account

    def __init__(self, request: HttpRequest, account: Account, data: Any = None) -> None:
        initial = {"username": account.username, "email": account.email, "opted_out": account.opted_out}
        super().__init__(data, initial=initial)
        self.request, self.account = request, account
        self.fields["password"].required = False
        compare_with_what_was_shown(self, *initial)

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "password"}

    def clean_password(self) -> None:
        # Whoever sets the address can reset the password, and a classroom shares its computers.
        if "email" in self.cleaned_data and "email" in self.changed_data:
            if not self.cleaned_data["password"]:
                raise forms.ValidationError(_("Type your password to change your email."))
            check_password(self.request, self.cleaned_data["password"])


class FaceForm(forms.Form):
    face = forms.TypedChoiceField(choices=[(face, face) for face in faces.PEOPLE], coerce=int)


class ResetForm(auth_forms.PasswordResetForm):
    _postman = ThreadPoolExecutor(2, "mail")

    def send_mail(self, *args: Any, **options: Any) -> None:
        """In the background: a slow mail server would otherwise show which addresses have an account."""
        self._postman.submit(translation.override(translation.get_language())(super().send_mail), *args, **options)


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = password_field(_("New password"), "new-password", _("At least 8 characters."))
    new_password2 = password_field(_("Password again"), "new-password")

    def save(self, commit: bool = True) -> Account:
        account: Account = super().save(commit=False)
        accounts.change_account(account, password=account.password)
        return account


class ChangePasswordForm(NewPasswordForm):
    old_password = password_field(_("Current password"), "current-password")
    field_order = ("old_password", "new_password1", "new_password2")

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request = request

    def clean_old_password(self) -> None:
        check_password(self.request, self.cleaned_data["old_password"])


class DeleteForm(forms.Form):
    password = password_field(_("Current password"), "current-password")
    erase_classes = forms.BooleanField(label=_("Erase my classes too"), required=False)

    def __init__(self, request: HttpRequest, data: Any = None, *, has_classes: bool) -> None:
        super().__init__(data)
        self.request = request
        if not has_classes:
            del self.fields["erase_classes"]

    def clean(self) -> None:
        if self.cleaned_data.get("erase_classes") is False:
            raise forms.ValidationError(
                _("You still have a class. Hand it to a colleague, or tick the box to erase it.")
            )

    def clean_password(self) -> None:
        check_password(self.request, self.cleaned_data["password"])
