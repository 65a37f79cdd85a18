"""Pages for when something is wrong. Each says what, and offers a way on."""

import logging
import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from frontend.links import page_linked_in
from games.db.postgresql import is_an_outage
from games.queries.rooms import find_room
from games.reasons import Reason
from games.refusals import REFUSALS, status_of
from games.room_codes import find_code
from games.rules import Refused

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, explanation: object) -> HttpResponse:
    return render(request, "errors/problem.html", {"title": title, "explanation": explanation}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Such as a code typed straight after the site's name, or a link with a stray bracket.
    if (code := find_code(request.path)) and (room := find_room(code)) and room.format.shared:
        return redirect("room", code)
    if request.method == "GET" and (page := page_linked_in(request, request.path)) and page != request.path:
        return HttpResponseRedirect(f"{page}?{request.GET.urlencode()}" if request.GET else page)
    return problem(request, 404, _("No page here"), _("The link may be mistyped, or the page may be gone."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, _("Not allowed"), _("You do not have access to this page."))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    explanation = _("Go back, reload the page and try again. Cookies must be allowed for this site.")
    return problem(request, 403, _("That form has expired"), explanation)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        host = request.headers.get("Host", "")
        logger.warning("Refused a request for %.100r. If players use that address, set PUBLIC_URL to it.", host)
    explanation = _("The server could not read this request, or is not set up for the address you used.")
    return _bare_problem(400, _("Bad request"), explanation)


def not_a_page() -> HttpResponse:
    return _bare_problem(405, _("No page here"), _("This address belongs to a button, and cannot be opened by itself."))


def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return problem(request, status_of(refusal.code), _("Not allowed"), REFUSALS[refusal.code])


def for_an_outage(error: BaseException | None) -> HttpResponse | None:
    if not is_an_outage(error):
        return None
    logger.warning("The database is unavailable (%s)", str(error).partition("\n")[0])
    return _bare_problem(503, _("Something went wrong"), str(REFUSALS[Reason.UNAVAILABLE]))


def server_error(request: HttpRequest) -> HttpResponse:
    if page := for_an_outage(sys.exception()):  # met by a middleware, or by another error's page
        return page
    explanation = _("Every row that you played is saved. Try again in a moment.")
    return _bare_problem(500, _("Something went wrong"), explanation)


def _bare_problem(status: int, title: str, explanation: str) -> HttpResponse:
    # Without the request, since its host or the database behind its session may be the trouble.
    context = {"title": title, "explanation": explanation, "LANGUAGE_CODE": get_language()}
    return HttpResponse(render_to_string("errors/problem.html", context), status=status)
