"""Checking passwords, for the game's pages and the admin's alike."""

import secrets
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import limits
from games.db import sql
from games.models import Account, Player
from games.names import name_key
from games.refusals import REFUSALS
from games.rules import Refused
from games.store import quotas

KNOWN_BROWSER_COOKIE = "known_browser"
ACCOUNTS_AN_ADDRESS = 6


class ThrottledBackend(ModelBackend):
    """Limits guesses per account, never per address, so that one pupil's slips hold up nobody else."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Account | None:
        typed, password = username or "", password or ""
        try:
            accounts = [Account.objects.get_by_natural_key(typed)]
        except Account.DoesNotExist:
            accounts = []
        guessers = [_guesser(request, accounts[0]) if accounts else f"name {name_key(typed)}"]
        try:
            quotas.spend(limits.PASSWORD_GUESSES, guessers[0])
        except Refused as refusal:
            # Forms call this while cleaning, so each of them shows the reason.
            raise ValidationError(REFUSALS[refusal.code], code=refusal.code) from None
        if not accounts and "@" in typed:
            accounts = _with_guesses_left(request, typed)
        if not accounts:
            Account().set_password(password)  # so that the answer takes as long
        account = next((account for account in accounts if account.check_password(password)), None)
        if account is None:
            return None
        for guesser in {*guessers, _guesser(request, account)}:
            quotas.forgive(limits.PASSWORD_GUESSES, guesser)
        if not account.is_active:
            raise ValidationError(_("Whoever runs this server has turned this account off."), code="disabled")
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


def _with_guesses_left(request: HttpRequest | None, address: str) -> list[Account]:
    """A family can share an address. An account that has had its guesses is passed over unannounced, or using up a
    name's guesses would show which address is its own."""
    found = []
    for account in Account.objects.filter(email__iexact=address.strip()).order_by("pk")[:ACCOUNTS_AN_ADDRESS]:
        with suppress(Refused):
            quotas.spend(limits.PASSWORD_GUESSES, _guesser(request, account))
            found.append(account)
    return found


def _guesser(request: HttpRequest | None, account: Account) -> str:
    known = request.get_signed_cookie(KNOWN_BROWSER_COOKIE, "") if request else ""
    guesser = known if known and known.startswith(f"{account.pk}-") else account.pk
    return f"{guesser} guessing at {account.password}"  # so a new password starts afresh
