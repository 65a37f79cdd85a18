"""The date where a visitor is. assets/js/site/zone.js keeps their browser's zone in a cookie."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

COOKIE = "zone"
UTC = ZoneInfo("UTC")


class ZoneMiddleware(MiddlewareMixin):
    """Pages give dates as the visitor's calendar has them."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(zone_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response


def find_zone(typed: str) -> ZoneInfo | None:
    name = _names().get("_".join(typed.lower().split()))
    return ZoneInfo(name) if name else None


def zone_of(request: HttpRequest) -> ZoneInfo:
    return find_zone(request.COOKIES.get(COOKIE, "")) or UTC


def today_in(zone: ZoneInfo) -> date:
    return timezone.localdate(timezone=zone)


def next_midnight(zone: ZoneInfo) -> datetime:
    return datetime.combine(today_in(zone) + timedelta(days=1), time(), zone)


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
