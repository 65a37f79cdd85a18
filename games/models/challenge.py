from django.db import models
from django.utils import timezone

from games.models.fields import PegsField
from games.models.game import new_slug
from games.models.player import Player
from games.rules import Level
from games.rules.levels import PRESETS


class Challenge(models.Model):
    """An invitation to beat one finished board, or to crack a code that its maker chose.

    Its slug is its own, since the game's opens the replay.
    """

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    board = models.ForeignKey("Board", models.PROTECT, null=True, related_name="challenges", db_index=False)
    from_profile = models.BooleanField(default=False)  # taken by a visitor, and on none of its player's pages
    addressee = models.ForeignKey("Player", models.PROTECT, null=True, related_name="+")  # of a challenge back
    created_at = models.DateTimeField(default=timezone.now)
    seen_until = models.DateTimeField(default=timezone.now)  # results that came later are news to its sender
    # Without a board:
    maker = models.ForeignKey("Player", models.PROTECT, null=True, related_name="made_codes")
    made_level = models.CharField(max_length=16, blank=True)
    secret = PegsField(max_length=16, default=tuple)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "from_profile"], name="one_challenge_per_board")]

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    @property
    def sender(self) -> Player:
        sender = self.board.player if self.board else self.maker
        assert sender
        return sender.current

    @property
    def level(self) -> str:
        return self.board.game.level if self.board else self.made_level

    @property
    def rules(self) -> Level:
        return self.board.game.rules if self.board else PRESETS[self.made_level]
