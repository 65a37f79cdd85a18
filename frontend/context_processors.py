from typing import Any

from django.conf import settings
from django.http import HttpRequest

from frontend.indexing import may_be_indexed


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "signups": settings.SIGNUPS,
        "contact": settings.CONTACT,
        "public_races": settings.PUBLIC_RACES,
        "may_be_indexed": may_be_indexed(request),
    }
