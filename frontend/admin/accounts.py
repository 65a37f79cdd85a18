"""The operator's tools. Edits go through the services, so that rooms and rankings follow."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import Truncator

from frontend.forms.fields import NameField, compare_with_what_was_shown
from games.models import Account, Board, Game
from games.names import clean_account_name, name_key, without_accents
from games.play.output.visibility import is_revealed
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import write_pegs
from games.services import accounts
from games.store import records

admin.site.site_header = admin.site.site_title = "Codebreaker"
admin.site.unregister(Group)


def _afterwards(service: Callable[..., None], *arguments: object, **fields: object) -> None:
    """Outside the admin's one long transaction, which would hold players' locks while taking rooms'."""
    transaction.on_commit(lambda: service(*arguments, **fields))


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    username = NameField(rule=clean_account_name, autocomplete="off")
    username.label = "Name"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        compare_with_what_was_shown(self, *(self.fields.keys() - {"password"}))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Account.objects.filter(key=name_key(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(REFUSALS[Reason.NAME_TAKEN])
        return name


@admin.register(Account)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    fieldsets = (
        (None, {"fields": ("username", "email", "password", "hidden", "is_active")}),
        (None, {"fields": ("opted_out", "date_joined", "last_login")}),
    )
    readonly_fields = ("opted_out", "date_joined", "last_login")
    list_display = ("username", "email", "date_joined", "hidden", "is_active")
    list_filter = ("hidden", "is_active")
    search_fields = ("username",)
    filter_horizontal = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        key = name_key(search_term)
        return queryset.filter(Q(plain_key__contains=without_accents(key)) | Q(email__icontains=key)), False

    def save_model(self, request: HttpRequest, obj: Account, form: Any, change: bool) -> None:
        _afterwards(accounts.change_account, obj, **{name: form.cleaned_data[name] for name in form.changed_data})

    def log_change(self, request: HttpRequest, obj: Account, message: Any) -> Any:
        # The one hook that the password page calls too.
        _afterwards(accounts.recheck_sockets, obj.player)
        return super().log_change(request, obj, message)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        _afterwards(accounts.delete_account, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Account]) -> None:
        for account in queryset:
            self.delete_model(request, account)


class BoardInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Board
    fields = readonly_fields = ("player", "status", "row_count", "place", "ranked")
    can_delete = False
    max_num = 0


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = ("slug", "kind", "level", "starts_at", "ended_at", "shown_secret", "struck")
    readonly_fields = fields[:-1]
    list_display = ("slug", "players", "kind", "level", "starts_at", "ended_at", "struck")
    list_filter = ("struck",)
    search_fields = ("slug",)
    search_help_text = "A replay's link, or an account's name."
    show_full_result_count = False
    inlines = (BoardInline,)
    actions = ("strike", "restore")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("boards__player", "boards__seat")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (key := name_key(search_term)):
            return queryset, False
        played = Board.objects.filter(player__account__plain_key=without_accents(key)).values("game")
        return queryset.filter(Q(slug=key.rstrip("/").rpartition("/")[2]) | Q(pk__in=played)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field by default, and ?secret__startswith= would spell a secret out.
        return lookup == "struck__exact"

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        records.set_struck(obj.pk, struck=obj.struck)

    def players(self, game: Game) -> str:
        names = [board.player.name or board.seat.name for board in game.boards.all()]
        return Truncator(", ".join(filter(None, names))).chars(80)

    @admin.display(description="Secret")
    def shown_secret(self, game: Game) -> str:
        return write_pegs(game.secret) if is_revealed(game, timezone.now()) else "Hidden while it can still be played"

    @admin.action(description="Strike from the rankings", permissions=["change"])
    def strike(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._set_struck(request, queryset, "Struck from the rankings", struck=True)

    @admin.action(description="Restore to the rankings", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._set_struck(request, queryset, "Restored to the rankings", struck=False)

    def _set_struck(self, request: HttpRequest, games: QuerySet[Game], done: str, *, struck: bool) -> None:
        chosen = list(games)
        for game in chosen:
            records.set_struck(game.pk, struck=struck)
            self.log_change(request, game, done)
        self.message_user(request, f"{done}: {len(chosen)} game{pluralize(len(chosen))}.")
