"""Cups and trophies, which only an operator can take away."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Trophy, WeekResult


class AwardAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display_links = None
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(WeekResult)
class CupAdmin(AwardAdmin):
    list_display = ("player", "group__title", "monday", "points")
    ordering = ("-monday",)
    search_fields = ("player__name", "group__title")
    actions = ("take_away",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[WeekResult]:
        return WeekResult.objects.filter(cup=True).select_related("player", "group")

    @admin.action(description="Take away. Nobody inherits it", permissions=["change"])
    def take_away(self, request: HttpRequest, queryset: QuerySet[WeekResult]) -> None:
        self.message_user(request, f"Taken away: {queryset.update(cup=False)}.")


@admin.register(Trophy)
class TrophyAdmin(AwardAdmin):
    list_display = ("player", "month", "level", "place")
    ordering = ("-month", "level", "place")
    search_fields = ("player__name",)
    actions = ("take_away",)

    @admin.action(description="Take away. Nobody inherits it", permissions=["change"])
    def take_away(self, request: HttpRequest, queryset: QuerySet[Trophy]) -> None:
        self.message_user(request, f"Taken away: {queryset.delete()[0]}.")
