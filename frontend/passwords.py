"""How passwords are checked and stored. The messages are ours, since Django's Catalan ones have gaps."""

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.utils.translation import gettext as _


class LengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("That password is too short: use at least 8 characters.")


class CommonValidator(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("That password is too common, and so easy to guess.")


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. Django's takes 100 MiB a hash, and a class signs up all at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
