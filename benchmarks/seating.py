"""Seats logged-in accounts in rooms, and prints their cookies: `python -m benchmarks.seating ROOMS SIZE LEVEL`."""

import json
import sys
from datetime import timedelta
from uuid import uuid4

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.db import transaction  # noqa: E402
from django.db.models import OuterRef, Subquery  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.models import Account, Player, Room, Seat  # noqa: E402
from games.sessions.store import SessionStore  # noqa: E402


@transaction.atomic
def seat(count, size, level):
    now, names = timezone.now(), [uuid4().hex[:12] for _ in range(count * size)]
    players = Player.objects.bulk_create(Player(name=name, kind="account") for name in names)
    accounts = Account.objects.bulk_create(
        Account(username=player.name, key=player.name, plain_key=player.name, player=player) for player in players
    )
    sessions = Session.objects.bulk_create(session_of(account, now) for account in accounts)
    rooms = Room.objects.bulk_create(Room(level=level) for _ in range(count))
    Seat.objects.bulk_create(
        Seat(room=rooms[number // size], player=player, name=player.name, came_at=now, seated_at=now, away_since=now)
        for number, player in enumerate(players)
    )
    first_seat = Seat.objects.filter(room=OuterRef("pk")).order_by("pk").values("pk")[:1]
    Room.objects.filter(owner=None).update(owner=Subquery(first_seat))
    cookies = [f"{settings.SESSION_COOKIE_NAME}={session.session_key}" for session in sessions]
    return {room.code: cookies[n * size : (n + 1) * size] for n, room in enumerate(rooms)}


def session_of(account, now):
    data = {
        auth.SESSION_KEY: str(account.pk),
        auth.BACKEND_SESSION_KEY: "frontend.authentication.ThrottledBackend",
        auth.HASH_SESSION_KEY: account.get_session_auth_hash(),
    }
    return Session(uuid4().hex, SessionStore().encode(data), now + timedelta(days=1))


if __name__ == "__main__":
    print(json.dumps(seat(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])))
