from uuid import UUID

from games.models import Connection, Room


def versions_of_rooms(codes: list[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=codes).values_list("code", "version"))


def connections_of(process: UUID) -> dict[UUID, str]:
    """The room code of each connection that is stored for a process."""
    return dict(Connection.objects.filter(process=process).values_list("pk", "room__code"))
