"""Checking passwords, for the game's pages and the admin's alike."""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from games import limits
from games.db import sql
from games.models import Account, Player
from games.names import name_key
from games.refusals import REFUSALS
from games.rules import Refused
from games.store import quotas

KNOWN_BROWSER_COOKIE = "known_browser"


class ThrottledBackend(ModelBackend):
    """Limits guesses per account, never per address, so that one pupil's slips hold up nobody else."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Account | None:
        guesser = _guesser(request, username or "")
        try:
            quotas.spend(limits.PASSWORD_GUESSES, guesser)
        except Refused as refusal:
            # Forms call this while cleaning, so each of them shows the reason.
            raise ValidationError(REFUSALS[refusal.code], code=refusal.code) from None
        account = super().authenticate(request, username, password, **kwargs)
        if account:
            quotas.forgive(limits.PASSWORD_GUESSES, guesser)
        return account

    def get_user(self, user_id: Any) -> Account | None:
        account = sql.get(Account, user_id)
        if not (account and account.is_active and (player := sql.get(Player, account.player_id))):
            return None
        account.player = player
        return account


def remember_browser(response: HttpResponse, account: Account) -> None:
    """A browser that has logged in gets guesses of its own, so a stranger cannot keep the owner out."""
    response.set_signed_cookie(
        KNOWN_BROWSER_COOKIE,
        f"{account.pk}-{secrets.token_hex(8)}",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _guesser(request: HttpRequest | None, username: str) -> str:
    try:
        account = Account.objects.get_by_natural_key(username)
    except Account.DoesNotExist:
        return f"name {name_key(username)}"
    known = request.get_signed_cookie(KNOWN_BROWSER_COOKIE, "") if request else ""
    guesser = known if known and known.startswith(f"{account.pk}-") else account.pk
    return f"{guesser} guessing at {account.password}"  # so a new password starts afresh
