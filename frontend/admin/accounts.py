from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import BaseUserCreationForm, UserChangeForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from frontend.admin.afterwards import afterwards
from frontend.forms.fields import NameField, compare_with_what_was_shown
from games.models import Account, FormerName, Group, Player
from games.models.group import GroupKind
from games.names import clean_account_name, name_key, plain_key
from games.reasons import Reason
from games.refusals import REFUSALS
from games.services import accounts, devices, erasing


class NamedForm(forms.ModelForm):  # type: ignore[type-arg]
    """It lets through a real name that sign-up takes for an obscenity."""

    username = NameField(rule=clean_account_name, autocomplete="off")
    username.label = "Name"

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Account.objects.filter(key=name_key(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(REFUSALS[Reason.NAME_TAKEN])
        return name


class NewAccountForm(NamedForm, BaseUserCreationForm):  # type: ignore[type-arg]
    pass


class AccountForm(NamedForm, UserChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        compare_with_what_was_shown(self, *(self.fields.keys() - {"password"}))


@admin.register(Account)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form, add_form = AccountForm, NewAccountForm
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "email")}),)
    fieldsets = (
        (None, {"fields": ("username", "email", "password", "hidden", "is_active")}),
        (None, {"fields": ("opted_out", "date_joined", "last_login")}),
    )
    readonly_fields = ("opted_out", "date_joined", "last_login")
    list_display = ("username", "email", "date_joined", "hidden", "is_active")
    list_filter = ("hidden", "is_active")
    search_fields = ("username",)
    filter_horizontal = ()
    show_full_result_count = False
    list_per_page = 40

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        key = name_key(search_term)
        named = Q(plain_key__contains=plain_key(key))
        return queryset.filter(
            named | Q(email__icontains=key) | Q(pk__in=FormerName.objects.filter(named).values("account"))
        ), False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, counts, needed, protected = super().get_deleted_objects(objs, request)
        classes = Group.objects.filter(kind=GroupKind.CLASS, owner__account__in=objs)
        return [*lines, *(f"The class {group.title}, with its pupils" for group in classes)], counts, needed, protected

    def save_model(self, request: HttpRequest, obj: Account, form: Any, change: bool) -> None:
        if change:
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            afterwards(accounts.change_account, obj, by_operator=True, **changes)
        else:
            obj.set_name(obj.username)
            FormerName.objects.filter(key=obj.key).delete()
            obj.create_with_player(Player())

    def log_change(self, request: HttpRequest, obj: Account, message: Any) -> Any:
        # The one hook that the password page calls too.
        afterwards(devices.recheck_sockets, obj.player)
        return super().log_change(request, obj, message)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        afterwards(erasing.erase_player, obj.player)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Account]) -> None:
        for account in queryset:
            self.delete_model(request, account)
