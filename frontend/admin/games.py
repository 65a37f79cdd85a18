from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import Truncator

from frontend.admin.afterwards import afterwards
from games.models import Board, Game
from games.names import name_key, plain_key
from games.play.output.visibility import is_revealed
from games.rules import write_pegs
from games.services import striking


class BoardInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Board
    fields = readonly_fields = ("player", "status", "row_count", "place", "unranked")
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
    list_per_page = 40
    inlines = (BoardInline,)
    actions = ("strike", "restore")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or obj.is_over)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("boards__player", "boards__seat")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (key := name_key(search_term)):
            return queryset, False
        played = Board.objects.filter(player__account__plain_key=plain_key(key)).values("game")
        return queryset.filter(Q(slug=key.rstrip("/").rpartition("/")[2]) | Q(pk__in=played)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field by default, and ?secret__startswith= would spell a secret out.
        return lookup == "struck__exact"

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        afterwards(striking.set_struck, obj.pk, struck=obj.struck)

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
        chosen = [game for game in games if striking.set_struck(game.pk, struck=struck)]
        for game in chosen:
            self.log_change(request, game, done)
        self.message_user(request, f"{done}: {len(chosen)} game{pluralize(len(chosen))}.")
