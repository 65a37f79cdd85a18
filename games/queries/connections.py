from uuid import UUID

from games.models import Connection, direct


def versions_of_rooms(codes: list[str]) -> dict[str, int]:
    places = ", ".join(["%s"] * len(codes))
    return dict(direct.fetch(f"SELECT code, version FROM games_room WHERE code IN ({places})", *codes)) if codes else {}


def connections_of(process: UUID) -> dict[UUID, str]:
    """The room code of each connection that is stored for a process."""
    return dict(Connection.objects.filter(process=process).values_list("pk", "room__code"))
