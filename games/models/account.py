from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone

from games.db.prepared import prepared
from games.limits import NAME_LENGTH
from games.models.player import Player
from games.names import clean_account_name, has_email, name_key, plain_key, twin_key
from games.play.state import PlayerKind
from games.privacy import Listing
from games.refusals import REFUSALS
from games.rules import Refused


def validate_name(typed: str) -> None:
    try:
        clean_account_name(typed)
    except Refused as refusal:
        raise ValidationError(REFUSALS[refusal.code], code=refusal.code) from None


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        """For logging in, which also takes a name that the operator has changed."""
        try:
            return self.named(username)
        except self.model.DoesNotExist:
            return self.get(former_names__key=name_key(username or ""))

    def is_taken(self, name: str, by_other_than: "Account | None" = None) -> bool:
        others = self.exclude(pk=by_other_than.pk if by_other_than else 0)
        present = others.filter(plain_key=plain_key(name)).values_list("username", flat=True)
        former = FormerName.objects.filter(plain_key=plain_key(name)).values_list("key", flat=True)
        return twin_key(name) in map(twin_key, (*present, *former))

    def named(self, username: str | None) -> "Account":
        """Find a name in any letter case, and with other accents or apostrophes if only one account fits then."""
        typed = username or ""
        alike = _with_plain_key(plain_key(typed))
        exact = [account for account in alike if account.key == name_key(typed)]
        found = exact or [account for account in alike if twin_key(account.username) == twin_key(typed)] or alike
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
    username = models.CharField("name", max_length=NAME_LENGTH, unique=True, validators=[validate_name])
    key = models.TextField(unique=True, editable=False)
    plain_key = models.TextField(db_index=True, editable=False)  # see `games.names.plain_key`
    name_is_email = models.BooleanField(default=False, editable=False)  # then it is kept off public pages
    was_renamed = models.BooleanField(default=False, editable=False)  # by the operator, and has not been told yet
    email = models.EmailField(blank=True)
    player = models.OneToOneField(Player, models.PROTECT, editable=False)
    opted_out = models.BooleanField(default=False, help_text="Stays off the leaderboards by choice.")
    hidden = models.BooleanField(default=False, help_text="Takes the name off every page, and out of every room.")
    is_active = models.BooleanField("active", default=True, help_text="Untick to disable the account.")
    is_staff = models.BooleanField("operator", default=False, help_text="May open this admin site.")
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    _as_read: dict[str, Any] | None = None

    def save(self, *args: Any, **options: Any) -> None:
        """Writes only what was changed here, so that it undoes no other change and brings no account back."""
        if self._as_read and not options.get("update_fields"):
            options["update_fields"] = [name for name, read in self._as_read.items() if getattr(self, name) != read]
        super().save(*args, **options)
        if self._as_read:
            self._as_read = self._as_read | {name: getattr(self, name) for name in options["update_fields"]}

    @classmethod
    def from_db(cls, db: Any, field_names: Any, values: Any) -> Self:
        account = super().from_db(db, field_names, values)
        account._as_read = dict(zip(field_names, values, strict=True))
        return account

    @staticmethod
    def name_fields(typed: str) -> dict[str, Any]:
        name = clean_account_name(typed)
        key = name_key(name)
        return {"username": name, "key": key, "plain_key": plain_key(name), "name_is_email": has_email(name)}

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
    def listing(self) -> Listing:
        if self.hidden:
            return Listing.HIDDEN
        return Listing.LISTED if self.is_active and not (self.opted_out or self.name_is_email) else Listing.UNLISTED


class FormerName(models.Model):
    """A name that the operator has taken from an account. It still logs in, and nobody can choose it."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="former_names")
    key = models.TextField(unique=True)
    plain_key = models.TextField()

    def __str__(self) -> str:
        return self.key


@prepared
def _with_plain_key(key: str) -> models.QuerySet[Account]:
    return Account.objects.filter(plain_key=key).select_related("player")
