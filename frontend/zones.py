"""The date where a visitor is. static/js/site/zone.js keeps their browser's zone in a cookie."""

from datetime import date
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone

COOKIE = "zone"
UTC = ZoneInfo("UTC")


def find_zone(typed: str) -> ZoneInfo | None:
    name = _names().get("_".join(typed.lower().split()))
    return ZoneInfo(name) if name else None


def zone_of(request: HttpRequest) -> ZoneInfo:
    return find_zone(request.COOKIES.get(COOKIE, "")) or UTC


def today_in(zone: ZoneInfo) -> date:
    return timezone.localdate(timezone=zone)


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
