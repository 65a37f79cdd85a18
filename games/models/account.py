from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.utils import timezone

from games.limits import NAME_LENGTH
from games.models.player import Player
from games.names import clean_account_name, name_key, without_accents
from games.play.state import PlayerKind


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        """Find a name in any letter case, and without its accents if only one account fits then."""
        key = name_key(username or "")
        alike = list(self.filter(plain_key=without_accents(key)).select_related("player"))
        found = [account for account in alike if account.key == key] or alike
        if len(found) != 1:
            raise self.model.DoesNotExist
        return found[0]

    def create_user(self, username: str, email: str = "", password: str | None = None, **fields: Any) -> "Account":
        account = self.model(email=self.normalize_email(email), **fields)
        account.set_name(username)
        account.set_password(password)
        account.create_with_player(Player())
        return account

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "Account":
        return self.create_user(username, email, password, is_staff=True, is_superuser=True)


class Account(AbstractBaseUser, PermissionsMixin):
    username = models.CharField("name", max_length=NAME_LENGTH, unique=True)
    key = models.TextField(unique=True, editable=False)
    plain_key = models.TextField(db_index=True, editable=False)  # the key without accents
    email = models.EmailField(blank=True)
    player = models.OneToOneField(Player, models.PROTECT, editable=False)
    opted_out = models.BooleanField(default=False, help_text="Stays off the leaderboards by choice.")
    hidden = models.BooleanField(default=False, help_text="No leaderboard entries and no public profile.")
    is_active = models.BooleanField("active", default=True, help_text="Untick to disable the account.")
    is_staff = models.BooleanField("operator", default=False, help_text="May open this admin site.")
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    @staticmethod
    def name_fields(typed: str) -> dict[str, str]:
        name = clean_account_name(typed)
        return {"username": name, "key": name_key(name), "plain_key": without_accents(name_key(name))}

    def set_name(self, typed: str) -> None:
        for field, value in self.name_fields(typed).items():
            setattr(self, field, value)

    @transaction.atomic
    def create_with_player(self, player: Player) -> None:
        player.name, player.kind = self.username, PlayerKind.ACCOUNT
        player.save()
        self.player = player
        self.save(force_insert=True)

    @property
    def is_public(self) -> bool:
        return self.is_active and not self.hidden
