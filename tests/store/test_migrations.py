import json
from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.backends import db
from django.core.management import call_command

from games.coach.ladder import forms_before
from games.db import sql
from games.models import Account, Challenge, Game, Player, Record, Room, Seat, Training
from games.privacy import made_up_name
from games.queries.profiles import matches_won, races_won
from games.services import challenges, scoring
from games.store import cache
from tests.support.tables import Table, guest, member, stored


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_what_the_first_format_stored_wrongly_is_mended(clock):
    ann, gone = member("Ann"), member("Gone")
    Table.race(clock, ann).start().win(ann)
    Table.race(clock, ann, gone).start().win(ann).win(gone)
    LogEntry.objects.log_actions(ann.account.pk, Account.objects.all(), CHANGE)
    gone.account.delete()
    Player.objects.filter(pk=gone.pk).update(kind="deleted", name="")
    Player.objects.filter(pk=ann.pk).update(name="AC/DC")

    call_command("migrate", "games", "0003", verbosity=0)
    call_command("migrate", verbosity=0)

    assert list(Record.objects.values_list("player__name", flat=True)) == ["Ann"] * 2
    assert sorted(LogEntry.objects.values_list("object_repr", flat=True)) == ["", "Ann"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_open_daily_game_gets_its_longer_day_and_a_challenge_its_date(clock):
    ann = member("Ann")
    played = Table.solo(clock, ann).win(ann).game
    clock.shift(3600)
    challenges.issue(ann, stored(played))
    daily = Game.objects.filter(pk=Table.daily(clock, ann).game.id)
    midnight = datetime(2027, 1, 16, tzinfo=UTC)
    daily.update(time_limit_at=midnight, due_at=midnight)

    call_command("migrate", "games", "0006", verbosity=0)
    call_command("migrate", verbosity=0)

    assert daily.values_list("time_limit_at", "due_at").get() == (midnight.replace(hour=12),) * 2
    assert Challenge.objects.get().created_at == played.ended_at


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_what_the_second_format_stored_wrongly_is_mended(client, clock):
    anna, rude = guest("Anna Puig"), member("Rude")
    public = Table.entered(clock, anna, "/race-now/", level="easy")
    match = Table.race(clock, rude, anna)
    for rounds in (None, 1):
        match.start(rounds=rounds).win(rude, 4)
        match.guess(anna, match.miss), match.send(rude, "end", game=match.game.id)
    Table.daily(clock, anna).wait(3 * 24 * 3600)
    old_session = db.SessionStore()
    old_session["guest"] = anna.pk
    old_session.create()
    winner, other = match.seat(rude).id, match.seat(anna).id
    series = {"round": 1, "over": True, "winners": [winner], "rows_saved": {winner: 7, other: 0}}
    Room.objects.filter(code=match.code).update(series=json.dumps(series), stamp=1)
    Seat.objects.filter(player=anna).update(name="Anna Puig")
    Game.objects.exclude(day=None).update(ending="quiet", ended_at=datetime(2027, 1, 16, tzinfo=UTC))
    Account.objects.update(hidden=True)

    call_command("migrate", "games", "0008", verbosity=0)
    call_command("migrate", verbosity=0)
    cache.keep_only(()), scoring.score_all()

    assert [seat.name for seat in public.room.seated()] == [made_up_name(anna.pk)]
    assert [seat.name for seat in match.room.seated()] == [made_up_name(rude.pk), "Anna Puig"]
    assert (match.room.series.places, match.board(anna).name) == ({winner: 1, other: 2}, "Anna Puig")
    assert (races_won(rude, rude), matches_won(rude, rude)) == (0, 1)
    abandoned = Game.objects.exclude(day=None).values_list("ending", "ended_at").get()
    assert abandoned == ("time_limit", datetime(2027, 1, 16, 12, tzinfo=UTC))
    client.cookies["sessionid"] = old_session.session_key
    assert client.get("/").context["player"] == anna


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_progress_in_train_becomes_a_step_of_the_ladder(clock):
    was_and_is = {
        (0, "example", 0): (1, 0),
        (1, "questions", 8): (9, 0),
        (4, "questions", 20): (26, 4),
        (1, "puzzle", 11): (13, 0),
        (3, "puzzle", 23): (25, 0),
        (4, "puzzle", 29): (33, 0),  # the one whose puzzle is won
        (9, "questions", 53): (61, 0),
    }
    players = [guest("Ann") for _ in was_and_is]
    Table.entered(clock, players[5], "/puzzles/", level="starter").win(players[5], 2)

    call_command("migrate", "games", "0024", verbosity=0)
    for player, was in zip(players, was_and_is, strict=True):
        columns = 'player_id, stage, phase, rung, answered, "right", puzzle_after, slips_after'
        sql.execute(f"INSERT INTO games_training ({columns}) VALUES (%s, %s, %s, %s, 9, 7, 0, 0)", player.pk, *was)
    call_command("migrate", verbosity=0)

    trainings = list(Training.objects.order_by("player"))
    assert [training.place for training in trainings] == list(was_and_is.values())
    assert [training.stages_done for training in trainings] == [0, 1, 4, 2, 3, 5, 9]
    assert trainings[2].shown == tuple(forms_before(4))
