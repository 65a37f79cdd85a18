from datetime import date

import pytest
from django.apps import apps

from games.models import Board, Challenge, Player, Row, Seat
from games.queries import challenges as sent
from games.queries import daily, profiles, rivals
from games.rules import Refused
from games.services import challenges, erasing, housekeeping, merging, rooms, scoring, training
from games.services.merging import merge_guest
from games.store import records
from tests.support.groups import make_group, meet
from tests.support.tables import Table, client_of, guest, member, stored

pytestmark = pytest.mark.django_db
TODAY = date(2027, 1, 15)


FIELDS = [
    field
    for model in apps.get_models()
    for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
    if field.related_model is Player and model.__name__ not in ("Account", "Trophy")  # a guest has none
]
EVERY_FIELD = set(map(str, FIELDS))


def what_points_at(player):
    return {str(field) for field in FIELDS if field.model.objects.filter(**{field.name: player}).exists()}


def everything_stored():
    """Apart from the counters by which a room is read again."""
    models = apps.get_app_config("games").get_models()
    return {
        model: [row | {"stamp": 0, "version": 0} for row in model.objects.order_by("pk").values()] for model in models
    }


@pytest.fixture
def busy_guest(clock):
    """Has done a little of everything."""
    ann, bob = guest("Ann"), guest("Bob")
    merge_guest(guest("Ann's phone"), ann)
    clock.shift(-7 * 24 * 3600)
    group = make_group(ann, bob)
    Table.daily(clock, ann).win(ann, 9)
    meet(clock, group, ann, bob).start(rounds=1).win(ann, 3).win(bob, 4)
    clock.shift(7 * 24 * 3600)
    housekeeping.close_what_is_over()
    solo = Table.solo(clock, ann).win(ann)
    challenge = challenges.issue(ann, stored(solo.game))
    attempt = Table(clock, challenges.accept(bob, challenge), [bob]).win(bob, 2)
    attempt.wait(1)
    reply = Table(clock, challenges.challenge_back(bob, stored(attempt.game)), [bob]).win(bob)
    challenges.issue(bob, stored(reply.game)), challenges.make_code(ann, "easy", (0, 1, 2, 3))
    Table.daily(clock, ann).win(ann, 4)
    training.note_example(ann, "nothing_counted")
    Table.solo(clock, ann, "hard").guess(ann, [0] * 6)
    race = Table.race(clock, ann, bob).start().win(ann, 3).win(bob, 4)
    race.connect(ann)
    make_group(bob, room=f"~{race.room.id}")
    scoring.score_all()
    return ann


def test_the_merge_handles_every_field_that_points_at_a_player(busy_guest):
    assert what_points_at(busy_guest) == EVERY_FIELD, "Have the guest in this test use the new field"
    merge_guest(busy_guest, member("Known"))
    assert what_points_at(busy_guest) == set()


def test_an_erasure_handles_every_field_that_points_at_a_player(busy_guest):
    erasing.erase_player(busy_guest)
    assert what_points_at(busy_guest) == {  # these are also other people's, and hold no name
        "games.Board.player",
        "games.Challenge.addressee",
        "games.Challenge.maker",
        "games.GroupMatch.champions",
        "games.Member.player",
        "games.Player.merged_into",
        "games.Seat.player",
        "games.WeekResult.player",
    }
    assert "Ann" not in str(everything_stored())


def test_everything_joins_the_account_and_nothing_is_ranked(busy_guest, clock):
    known = member("Known")
    merge_guest(busy_guest, known)
    home = client_of(known).get("/").context
    assert [(rival.player.name, rival.score) for rival in rivals.usual_rivals(known)] == [("Bob", (2, 0, 0))]
    assert (home["streak"].current, len(home["new_results"]), len(home["challenges_back"])) == (1, 1, 1)
    assert (len(sent.sent_by(known, 1).items), len(client_of(known).get("/players/Known/").context["page"].items)) == (
        2,
        3,
    )
    assert Table.daily(clock, known).game.is_over
    assert Table.solo(clock, known, "hard").win(known).board(known).row_count == 2

    records.rebuild([known.pk])
    assert (known.records.count(), known.skills.count()) == (0, 0)
    assert (daily.results("easy", TODAY).ranking, profiles.best_game(known.pk, "easy").rows) == ([], 1)


def test_it_is_safe_to_repeat(busy_guest):
    merge_guest(busy_guest, known := member("Known"))
    other = member("Other")
    before = everything_stored()
    merge_guest(busy_guest, known), merge_guest(busy_guest, other)
    assert everything_stored() == before


def test_it_is_all_or_nothing(busy_guest, clock, monkeypatch):
    known = member("Known")
    before = everything_stored()
    monkeypatch.setattr(merging, "_move_to_own_seats", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        merge_guest(busy_guest, known)
    assert everything_stored() == before
    assert Table.solo(clock, busy_guest, "hard").win(busy_guest).game.is_over


def test_a_merged_guest_can_begin_nothing_more(table):
    merge_guest(ann := guest("Ann"), member("Known"))
    for begin in (
        lambda: table.join(ann),
        lambda: rooms.open_game(ann, "easy"),
        lambda: rooms.create_room(ann, "easy"),
        lambda: challenges.make_code(ann, "easy", (0, 1, 2, 3)),
    ):
        with pytest.raises(Refused, match="signed_out"):
            begin()
    assert what_points_at(ann) == set()


def test_a_second_solo_room_is_no_place_to_leave_a_bad_game(clock):
    known, ann = member("Known"), guest("Ann")
    merged, own = Table.solo(clock, ann), Table.solo(clock, known)
    merged.guess(ann, merged.miss)
    merge_guest(ann, known)
    assert Table.solo(clock, known).code == own.code
    with pytest.raises(Refused, match="other_game_open"):
        merged.win(known).send(known, "start")
    assert own.win(known).start(known).game.number == 2


def test_where_both_played_no_row_is_lost_and_no_game_counts_twice(clock):
    known = member("Known")
    table = Table.race(clock, known, "Guest", "Bob")
    _, visitor, bob = table.players
    both = table.start().win(known, 5).win(visitor, 2).win(bob, 3).game
    only_guest = table.start().resign(known).win(visitor, 4).win(bob, 6).game
    rows = Row.objects.count()
    merge_guest(visitor, known)
    assert list(known.boards.order_by("game").values_list("game", "row_count", "seat")) == [
        (both.id, 5, table.seat(known).id),
        (only_guest.id, 4, table.seat(known).id),
    ]
    assert (Row.objects.count(), table.seat(known).points, table.board(known).row_count) == (rows, 16, 4)
    assert [rival.player for rival in rivals.usual_rivals(bob)] == [known]

    erasing.erase_player(known)
    assert {*Board.objects.values_list("name", flat=True), *Seat.objects.values_list("name", flat=True)} == {"", "Bob"}


@pytest.mark.parametrize("guest_sends", [True, False])
def test_a_challenge_between_the_guest_and_the_account(clock, guest_sends):
    ann, known = guest("Ann"), member("Known")
    sender, friend = (ann, known) if guest_sends else (known, ann)
    challenge = challenges.issue(sender, stored(Table.solo(clock, sender).win(sender, 3).game))
    attempt = Table(clock, challenges.accept(friend, challenge), [friend])
    attempt.guess(friend, attempt.miss)
    merge_guest(ann, known)
    attempt.wait(5)
    assert Challenge.objects.get().sender == known
    assert [client_of(known).get(path).status_code for path in ("/", f"/c/{challenge.slug}/")] == [200, 200]
    assert attempt.board(known).is_playing if guest_sends else attempt.game.is_over
