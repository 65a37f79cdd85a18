from datetime import UTC, datetime
from typing import Any

from django import template
from django.conf import settings

from games.queries.overview import overview
from games.services import name_reports

register = template.Library()


@register.inclusion_tag("admin/overview.html")
def server_overview() -> dict[str, Any]:
    mark = settings.LAST_BACKUP_MARK
    return overview()._asdict() | {
        "reports": name_reports.waiting().count(),
        "version": settings.VERSION,
        "last_backup": datetime.fromtimestamp(mark.stat().st_mtime, UTC) if mark.exists() else None,
    }
