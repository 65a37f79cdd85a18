"""The session cookie. Browsers share cookies between a host's ports, so its name is this installation's own."""

from collections.abc import Mapping

from django.conf import settings

PREFIX = "codebreaker_"
DJANGOS_NAME = "sessionid"  # under which browsers hold the sessions of formats 1 to 3


def session_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    """Those that may be this site's, likeliest first. Its own name changes with its secret key or its database."""
    names = [settings.SESSION_COOKIE_NAME, DJANGOS_NAME, *(name for name in cookies if name.startswith(PREFIX))]
    # A quoted cookie can spell NUL, which no database can compare.
    return {name: cookies[name] for name in names if cookies.get(name, "").isalnum()}
