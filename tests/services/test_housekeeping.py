from django.contrib.sessions.models import Session

from games.models import Player, Room
from games.services import seating
from games.services.housekeeping import tidy
from tests.support.tables import Table, client_of, guest, member

DAY = 24 * 3600


def test_only_what_was_never_played_and_is_long_unused_goes(db, clock):
    finished = Table.race(clock, "Watching host", "Winner")
    host, winner = finished.players
    finished.send(host, "watch", watching=True)
    boards = finished.start().win(winner).state()["game"]["boards"]
    begun = Table.solo(clock, guest("Thinker"))
    begun.guess(begun.players[0], begun.miss)
    Table.solo(clock, guest("Passer-by"))
    Table.race(clock, member("Member"), "Invited")
    attended = Table.race(clock, "Waiting")
    attended.connect(attended.players[0])
    client_of(winner)

    clock.shift(29 * DAY)
    assert tidy() == (0, 0, 0)
    clock.shift(340 * DAY)
    recent = seating.create_room(guest("New"), "easy")
    assert tidy() == (2, 3, 2)

    assert set(Room.objects.values_list("code", flat=True)) == {finished.code, begun.code, attended.code, recent.code}
    assert {player.name for player in Player.objects.all()} == {"Winner", "Thinker", "Member", "Waiting", "New"}
    assert (finished.state()["game"]["boards"], finished.room.host.player) == (boards, winner)
    assert not Session.objects.exists()
