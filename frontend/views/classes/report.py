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
from games.queries.paging import Page
from games.queries.term_report import ALL_WEEKS, TermReport, Weeks, mondays_of
from games.queries.weeks import WEEK

WEEKS_A_PAGE = 14
NO_WEEKS = Weeks(ALL_WEEKS.first, ALL_WEEKS.first)
COLUMNS = ("week", "level", "pupil", "games", "rows_without_luck", "contradictions", "progress", "stages_done")


@require_safe
@teacher_view
def report(request: HttpRequest, group: Group) -> HttpResponse:
    found, number = TermReport(group), page_of(request)
    latest = {key: monday for key in LEVEL_NAMES if (monday := found.latest_monday(key))}
    asked = request.GET.get("level", group.level).lower()
    level = asked if asked in latest else next(iter(latest), group.level)
    # Each page ends with a week that has games, so none is empty because of a holiday.
    last, weeks = latest.get(level), NO_WEEKS
    for _ in range(number):
        if last is None:
            weeks = NO_WEEKS
            break
        weeks = Weeks(last - WEEK * (WEEKS_A_PAGE - 1), last + WEEK)
        last = found.latest_monday(level, before=weeks.first)
    lines = found.lines(level, weeks)
    mondays = mondays_of(lines)
    context = {
        "group": group,
        "levels": list(latest),
        "level": level,
        "mondays": mondays,
        "lines": [(line, [line.weeks.get(monday) for monday in mondays]) for line in lines],
        "has_trained": bool(found.trainings),
        "page": Page(mondays, number, has_next=last is not None),
    }
    return render(request, "classes/report.html", context)


@require_safe
@teacher_view
def report_csv(request: HttpRequest, group: Group) -> HttpResponse:
    """A line for each pupil in each week with games. Their progress is over all of them."""
    found, separator = TermReport(group), separator_for(request)
    rows: list[tuple[object, ...]] = [(*COLUMNS, "team_games")]
    for level in sorted(LEVEL_NAMES):
        lines = found.lines(level)
        mondays = mondays_of(lines)
        for line in lines:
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
                        cell.team_games if cell else 0,
                    )
                )
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    headers = {"Content-Disposition": f'attachment; filename="codebreaker-term-{timezone.localdate()}.csv"'}
    return HttpResponse(BOM_UTF8 + as_csv(rows, separator), content_type="text/csv; charset=utf-8", headers=headers)
