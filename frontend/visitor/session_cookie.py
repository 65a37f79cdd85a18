"""Finding this site's session among a browser's cookies, and keeping it under this installation's own name."""

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.sessions.cookies import session_cookies


class SessionCookieMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        own_name, found = settings.SESSION_COOKIE_NAME, session_cookies(request.COOKIES)
        name = own_name
        if found.keys() - {own_name}:
            name = next((name for name, key in found.items() if self.SessionStore().exists(key)), own_name)
        request.session = self.SessionStore(found.get(name))
        vars(request)["session_cookie"] = name

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name = vars(request).get("session_cookie", settings.SESSION_COOKIE_NAME)
        if name != settings.SESSION_COOKIE_NAME and request.session.accessed and response.status_code < 500:
            request.session.modified = True
            response.delete_cookie(name, samesite="Lax")
        return super().process_response(request, response)
