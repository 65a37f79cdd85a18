"""Keeping a session for as long as it is used, and saying why one has ended."""

from collections.abc import Callable
from secrets import token_hex
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.models import Account, Player
from games.sessions.identity import DEVICE_COOKIE, player_of

View = TypeVar("View", bound=Callable[..., Any])

USED_ON_KEY = "used_on"


def same_for_everyone(view: View) -> View:
    """Its session is not read, which would keep browsers from caching the answer."""
    view.needs_session = False  # type: ignore[attr-defined]
    return view


class SessionUpkeepMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: object) -> None:
        if not getattr(view, "needs_session", True):
            return
        account_id = request.session.get(auth.SESSION_KEY)
        if account_id and not request.user.is_authenticated:
            request.session.pop(auth.SESSION_KEY, None)
            messages.info(request, _why_logged_out(account_id))
        elif isinstance(request.user, Account) and request.user.was_renamed:
            Account.objects.filter(pk=request.user.pk).update(was_renamed=False)
            text = _("Whoever runs this server has changed your name to %(name)s. You can choose another in the menu.")
            messages.info(request, text % {"name": request.user.username})

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Saving a session renews it. Once a day is enough."""
        session, today = request.session, str(timezone.now().date())
        in_use = session.accessed and response.status_code < 500 and session.keys()
        if in_use and session.get(USED_ON_KEY) != today:
            session[USED_ON_KEY] = today
            if player := player_of(request):
                Player.objects.filter(pk=player.pk).exclude(seen_on=today).update(seen_on=today)
        if in_use and DEVICE_COOKIE not in request.COOKIES:
            terms: dict[str, Any] = {"max_age": settings.SESSION_COOKIE_AGE, "secure": settings.SESSION_COOKIE_SECURE}
            response.set_cookie(DEVICE_COOKIE, token_hex(12), httponly=True, samesite="Lax", **terms)
        return response


def _why_logged_out(account_id: str) -> str:
    account = Account.objects.filter(pk=account_id).first()
    if account is None:
        return _("You were logged out because your account was deleted.")
    if not account.is_active:
        return _("You were logged out because whoever runs this server has disabled your account.")
    return _("You were logged out because your password was changed. Log in with the new one.")
