"""Pages and files that belong to no game."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog

from frontend.display.examples import FIRST_EXAMPLE, RULE_EXAMPLES
from frontend.display.wording import palette
from frontend.visitor import streaming
from frontend.visitor.session_upkeep import same_for_everyone
from games.room_codes import find_group_code
from games.rules.levels import PRESETS
from games.services.health import DISK_FULL, database_trouble, redis_trouble


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"first": FIRST_EXAMPLE, "examples": RULE_EXAMPLES, "levels": PRESETS, "palette": palette()}
    return render(request, "rules.html", context)


@require_POST
def set_streaming(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(status=204)
    streaming.remember(response, on=request.POST.get("on") == "true")
    return response


@same_for_everyone
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """A class's page names its code, so that it opens again from a home screen."""
    code = find_group_code(request.GET.get("group", ""))
    start = reverse("group", args=[code]) if code else "/"
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": "Codebreaker",
        "short_name": "Codebreaker",
        "description": _("Crack the code. Race your friends."),
        "id": start,
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "background_color": "#35278a",
        "theme_color": "#35278a",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@same_for_everyone
@require_safe
def script_translations(request: HttpRequest, language: str) -> HttpResponse:
    """During an upgrade, an old process can be asked under the new release's address. That answer is not kept."""
    response = HttpResponse(_catalogue(language), content_type='text/javascript; charset="utf-8"')
    if request.META.get("QUERY_STRING") == settings.RELEASE:
        patch_cache_control(response, max_age=settings.STATIC_MAX_AGE)
    else:
        add_never_cache_headers(response)
    return response


@cache
def _catalogue(language: str) -> bytes:
    with translation.override(language):
        # Only this project's: the admin's would triple the size.
        return JavaScriptCatalog(packages=["frontend"]).get(HttpRequest()).content


@same_for_everyone
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if cause := database_trouble():
        disk = {"disk": "full"} if cause == DISK_FULL else {}
        return JsonResponse({"status": "down", "database": "down", **disk, "cause": cause}, status=503)
    report = {"status": "ok", "database": "ok"}
    if settings.REDIS_URL:
        cause = redis_trouble()
        report |= {"status": "degraded", "redis": "down", "cause": cause} if cause else {"redis": "ok"}
    return JsonResponse(report)
