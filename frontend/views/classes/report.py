"""The term's report, on a page and as a spreadsheet."""

from codecs import BOM_UTF8

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.access.groups import teacher_view
from frontend.display.report import as_csv, as_text, separator_for
from frontend.display.wording import LEVEL_NAMES
from frontend.forms.paging import page_of
from games.models import Group
from games.queries.paging import paginate
from games.queries.term_report import TermReport

WEEKS_A_PAGE = 14
COLUMNS = ("week", "level", "pupil", "games", "rows_without_luck", "contradictions", "progress", "stages_done")


@require_safe
@teacher_view
def report(request: HttpRequest, group: Group) -> HttpResponse:
    found = TermReport(group)
    levels = [key for key in LEVEL_NAMES if key in found.levels()]
    asked = request.GET.get("level", group.level).lower()
    level = asked if asked in levels else next(iter(levels), group.level)
    page = paginate(found.mondays(level)[::-1], page_of(request), WEEKS_A_PAGE)
    mondays = page.items[::-1]
    context = {
        "group": group,
        "levels": levels,
        "level": level,
        "mondays": mondays,
        "lines": [(line, [line.weeks.get(monday) for monday in mondays]) for line in found.lines(level, mondays)],
        "has_trained": any(line.training for line in found.lines(level, [])),
        "page": page,
    }
    return render(request, "classes/report.html", context)


@require_safe
@teacher_view
def report_csv(request: HttpRequest, group: Group) -> HttpResponse:
    """A line for each pupil in each week with games. Their progress is over all of them."""
    found, separator = TermReport(group), separator_for(request)
    rows: list[tuple[object, ...]] = [COLUMNS]
    for level in sorted(found.levels()):
        mondays = found.mondays(level)
        for line in found.lines(level, mondays):
            name = as_text(line.pupil.player.name, separator)
            for monday in mondays:
                cell = line.weeks.get(monday)
                luck = floatformat(cell.rows_without_luck, "2u") if cell else ""
                luck = luck.replace(".", ",") if separator == ";" else luck
                rows.append(
                    (
                        monday,
                        level,
                        name,
                        cell.games if cell else 0,
                        luck,
                        cell.against_hints if cell else "",
                        line.progress,
                        line.training.stages_done if line.training else 0,
                    )
                )
    headers = {"Content-Disposition": f'attachment; filename="codebreaker-term-{timezone.localdate()}.csv"'}
    return HttpResponse(BOM_UTF8 + as_csv(rows, separator), content_type="text/csv; charset=utf-8", headers=headers)
