"""Other people, for a server that should not be empty."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.coach.bots import bot_guess
from games.models import Account, Board, Game, Room, Row, Seat
from games.rules import LEVELS, draw_secret, score
from games.services import scoring
from games.store import records

EASY = LEVELS["easy"]
FIRST_NAMES = ["Aina", "Ben", "Carla", "Dev", "Emma", "Farid", "Gemma", "Hugo", "Iris", "Joan", "Kim", "Lola"]


@transaction.atomic
def add_ranked_players(count, games=5, days_ago=0):
    """Each has played real solo games on Easy, as well as one of the bots."""
    chance, players = Random(1), []
    arrival = dict.fromkeys(["came_at", "seated_at", "away_since"], timezone.now())
    for number in range(count):
        player = Account.objects.create_user(f"{FIRST_NAMES[number % 12]} {chr(65 + number // 12)}.").player
        room = Room.objects.create(kind="solo", level="easy")
        seat = Seat.objects.create(room=room, player=player, name=player.name, **arrival)
        for game in range(games):
            ended_at = timezone.now() - timedelta(days=days_ago, minutes=games - game)
            _add_game(seat, game + 1, ended_at, ("casual", "steady", "steady", "expert")[number % 4], chance)
        players.append(player.pk)
    scoring.score_all()
    records.rebuild(players)


def _add_game(seat, number, ended_at, strength, chance):
    secret, seed, history = draw_secret(EASY, chance), chance.randrange(10**6), []
    while len(history) < EASY.rows and not (history and history[-1][0] == secret):
        guess = bot_guess(EASY, history, strength, seed)
        history.append((guess, score(secret, guess)))
    facts = {"kind": "solo", "level": "easy", "ended_at": ended_at}
    game = Game.objects.create(room=seat.room, number=number, secret=secret, starts_at=ended_at, **facts)
    ending = {"status": "won" if history[-1][0] == secret else "lost", "place": 1, "time_ms": 9000 * len(history)}
    board = Board.objects.create(game=game, seat=seat, player=seat.player, row_count=len(history), **ending, **facts)
    Row.objects.bulk_create(
        Row(board=board, number=row, version=row, pegs=pegs, time_ms=9000 * row, **hint._asdict())
        for row, (pegs, hint) in enumerate(history, start=1)
    )
