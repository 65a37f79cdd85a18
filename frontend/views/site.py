"""Pages and files that belong to no game."""

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog
from redis import RedisError

from frontend.display.examples import FIRST_EXAMPLE, RULE_EXAMPLES
from frontend.display.wording import palette
from frontend.visitor import streaming
from frontend.visitor.session_upkeep import same_for_everyone
from games.db.disk import is_full
from games.models import Room
from games.room_codes import find_group_code
from games.rules.levels import PRESETS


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
@cache_control(max_age=settings.SERVESTATIC_MAX_AGE)
def script_translations(request: HttpRequest, language: str) -> HttpResponse:
    with translation.override(language):
        # Only this project's catalogue: the admin's would triple the size.
        return JavaScriptCatalog(packages=["frontend"]).get(request)


@same_for_everyone
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Room.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "down"}, status=503)
    if connection.vendor == "sqlite" and is_full(settings.DATA_DIR):
        return JsonResponse({"status": "down", "database": "down", "disk": "full"}, status=503)
    report = {"status": "ok", "database": "ok"}
    if settings.REDIS_URL:
        try:
            cache.get("ping")
            report["redis"] = "ok"
        except RedisError:
            report |= {"status": "degraded", "redis": "down"}
    return JsonResponse(report)
