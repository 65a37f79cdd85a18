"""How passwords are checked and stored. The messages are ours, since Django's Catalan ones have gaps."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.models import Account
from games.names import name_key


class LengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("That password is too short: use at least 8 characters.")


class CommonValidator(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("That password is too common, and so easy to guess.")


class NameValidator:
    def validate(self, password: str, user: Account | None = None) -> None:
        if user and name_key(password) == name_key(user.username):
            raise ValidationError(self.get_help_text(), code="password_is_name")

    def get_help_text(self) -> str:
        return _("Your password cannot be your name.")


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. Django's takes 100 MiB a hash, and a class signs up all at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    # Always the same two threads, because the allocator keeps that memory for each thread that has used it.
    _threads = ThreadPoolExecutor(2, "hashing")

    def encode(self, password: str, salt: str) -> str:
        return self._threads.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return self._threads.submit(super().verify, password, encoded).result()
