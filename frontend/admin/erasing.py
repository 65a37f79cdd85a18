"""Finding and erasing a guest, a pupil, a room or a group."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from frontend.admin.afterwards import afterwards
from games import room_codes
from games.models import Group, Member, Player, Room, Seat
from games.names import name_key, plain_key
from games.play.formats import Kind
from games.play.state import PlayerKind
from games.services import erasing

MOST_FOUND = 500


class ErasingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Nothing is added or edited here."""

    what_goes: str
    ordering = ("-pk",)
    show_full_result_count = False
    list_per_page = 40

    def erase(self, found: Any) -> None:
        raise NotImplementedError

    def search_for(self, typed: str, among: QuerySet[Any]) -> Q:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(self.search_for(search_term, queryset)) if name_key(search_term) else queryset, False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own list follows foreign keys, and would refuse what the games protect.
        lines = [f"{getattr(found, 'title', '') or found}: {self.what_goes}" for found in objs]
        return lines, {self.opts.verbose_name_plural: len(lines)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        entries = super().log_deletions(request, queryset)
        LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(self.model)).update(object_repr="")
        return entries

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        afterwards(self.erase, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for found in queryset:
            self.delete_model(request, found)


@admin.register(Player)
class GuestAdmin(ErasingAdmin):
    fields = list_display = ("name", "kind", "created_at", "games", "groups")
    search_fields = ("name",)
    search_help_text = "A name, or the link of a room or a group that they are in."
    what_goes = "a guest's name and progress go, and their boards stay without a name. A pupil's games go too."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(kind__in=(PlayerKind.GUEST, PlayerKind.PUPIL), merged_into=None)

    def search_for(self, typed: str, among: QuerySet[Player]) -> Q:
        seated = Seat.objects.filter(room__code=room_codes.find_code(typed) or "").values("player")
        members = Member.objects.filter(group__code=_group_code_in(typed)).values("player")
        named = [*_named_like(typed, among, "name"), *_named_like(typed, among, "memberships__name")]
        return Q(pk__in=named) | Q(pk__in=seated) | Q(pk__in=members)

    def erase(self, found: Player) -> None:
        if found.is_pupil:
            erasing.erase_pupil(found.memberships.get().group, found)
        else:
            erasing.erase_player(found)

    def games(self, player: Player) -> int:
        return player.boards.count()

    def groups(self, player: Player) -> str:
        return ", ".join(player.memberships.current().values_list("group__title", flat=True))


@admin.register(Room)
class RoomAdmin(ErasingAdmin):
    fields = list_display = ("code", "title", "people", "created_at")
    search_fields = ("title",)
    search_help_text = "A link, a code, a title, or a name that was used in it."
    what_goes = "its link, its title and the names used in it go. Its players keep their games."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.filter(kind=Kind.RACE, group=None).exclude(code__startswith=erasing.DELETED_MARK)

    def search_for(self, typed: str, among: QuerySet[Room]) -> Q:
        named = [*_named_like(typed, among, "title"), *_named_like(typed, among, "seats__name")]
        return Q(code=room_codes.find_code(typed) or "") | Q(pk__in=named)

    def erase(self, found: Room) -> None:
        erasing.delete_plain_room(found.code)

    def people(self, room: Room) -> str:
        return Truncator(", ".join(room.seats.exclude(name="").values_list("name", flat=True)[:40])).chars(80)


@admin.register(Group)
class GroupAdmin(ErasingAdmin):
    fields = list_display = ("title", "kind", "owned_by", "people", "created_at")
    search_fields = ("title",)
    search_help_text = "A link, a code, a title, or the owner's name."
    what_goes = "the group, its tables and its room go. Friends keep their games, and a class's pupils go with theirs."

    def search_for(self, typed: str, among: QuerySet[Group]) -> Q:
        named = [*_named_like(typed, among, "title"), *_named_like(typed, among, "owner__name")]
        return Q(code=_group_code_in(typed)) | Q(pk__in=named)

    def erase(self, found: Group) -> None:
        erasing.erase_group(found)

    def owned_by(self, group: Group) -> str:
        return group.owner.name

    def people(self, group: Group) -> int:
        return group.members.current().count()


def _named_like(typed: str, among: QuerySet[Any], field: str) -> list[int]:
    """The newest. Folded here, since SQLite knows neither accents nor the case of letters beyond ASCII."""
    wanted, names = plain_key(typed), among.order_by("-pk").values_list("pk", field)
    return [pk for pk, name in names.iterator() if name and wanted in plain_key(name)][:MOST_FOUND]


def _group_code_in(typed: str) -> str:
    link = re.search(r"/g/([\w-]+)", typed, re.IGNORECASE)
    return room_codes.find_group_code(link[1] if link else typed) or ""
