"""A teacher's list of pupils, and their cards."""

from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from frontend.access.groups import link_to, teacher_view
from frontend.forms.groups import COLUMN_NAMES, PastedListForm
from frontend.links import qr_code_of, site_url
from games import limits
from games.models import Group
from games.names import clean_name, name_key
from games.names.class_lists import Column, Name, Sheet, are_usable, as_listed, first_names_only, names_in, read_sheet
from games.queries.groups import members_of, pupils_of
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import Refused, write_pegs
from games.services import class_keys, classes

SAMPLES = 3


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_view
def pupils(request: HttpRequest, group: Group) -> HttpResponse:
    """A pasted list is saved unless it raises a question or asks for a `preview`, which sends each `name` back."""
    form = PastedListForm(request.POST if request.method == "POST" else None)
    if "name" in request.POST:
        typed = request.POST.getlist("full_name" if request.POST.get("preview") == "full_names" else "name")
        return _save_or_show(request, group, [name.strip() for name in typed if name.strip()])
    if not form.is_valid():
        return render_pupils(request, group, form)
    sheet = read_sheet(form.cleaned_data["names"])
    columns = form.chosen_columns() if "column" in request.POST else sheet.columns
    is_told = sheet.rows and columns and are_usable(columns) and len(columns) == len(sheet.rows[0])
    if sheet.rows and ("ask" in request.POST or not is_told):
        return _ask_for_columns(request, group, form, sheet)
    names = names_in(sheet.rows, columns or [])
    if not 0 < len(names) <= 2 * limits.MEMBERS_PER_GROUP:
        form.add_error("names", REFUSALS[Reason.GROUP_FULL] if names else _("There are no names in that."))
        return render_pupils(request, group, form)
    return _save_or_show(request, group, *_names_to_offer(request, group, names), left_out=sheet.left_out)


@require_safe
@teacher_view
def pupils_json(request: HttpRequest, group: Group) -> HttpResponse:
    listed = [{"id": pupil.pk, "name": pupil.player.name, "key": write_pegs(pupil.key)} for pupil in pupils_of(group)]
    return JsonResponse({"pupils": listed})


@require_safe
@teacher_view
def cards(request: HttpRequest, group: Group) -> HttpResponse:
    chosen = [pupil for pupil in pupils_of(group) if request.GET.get("pupil", "") in ("", str(pupil.pk))]
    codes = (qr_code_of(site_url(request) + reverse("card", args=[pupil.card])) for pupil in chosen)
    drawn = (code.svg_inline(light="#fff", omitsize=True, svgclass="qr") for code in codes)
    context = {"group": group, "cards": list(zip(chosen, drawn, strict=True)), "link": link_to(request, group)}
    return render(request, "classes/cards.html", context)


def render_pupils(request: HttpRequest, group: Group, form: PastedListForm) -> HttpResponse:
    context = {"group": group, "form": form, "pupils": members_of(group), "waiting": class_keys.kept_waiting(group)}
    return render(request, "classes/pupils.html", context, status=400 if form.errors else 200)


def _ask_for_columns(request: HttpRequest, group: Group, form: PastedListForm, sheet: Sheet) -> HttpResponse:
    """Nothing is chosen for her, so that a careless tap saves nothing."""
    chosen = form.chosen_columns()
    columns = [
        {
            "header": sheet.header[number] if sheet.header else "",
            "samples": [cell for cell in cells if cell][:SAMPLES],
            "chosen": chosen[number] if number < len(chosen) else Column.OTHER,
        }
        for number, cells in enumerate(zip(*sheet.rows, strict=True))
    ]
    context = {"group": group, "form": form, "columns": columns, "roles": COLUMN_NAMES, "was_asked": bool(chosen)}
    return render(request, "classes/columns.html", context, status=400)


def _names_to_offer(request: HttpRequest, group: Group, names: list[Name]) -> tuple[list[str], list[str]]:
    """As they will be saved, and in full. The page offers first names, and a program gets what it sent."""
    listed = [pupil.player.name for pupil in members_of(group)]
    known, is_preview = as_listed(names, listed), "preview" in request.POST
    if not is_preview and sum(map(bool, known)) < 2:  # one Aina is more likely another than the same list again
        known = [None] * len(names)
    new = [name for name, listed_as in zip(names, known, strict=True) if not listed_as]
    offered = iter(first_names_only(new, listed) if is_preview else [name.full for name in new])
    in_full = [listed_as or name.full for name, listed_as in zip(names, known, strict=True)]
    return [listed_as or next(offered) for listed_as in known], in_full


def _save_or_show(
    request: HttpRequest, group: Group, names: list[str], in_full: Sequence[str] = (), left_out: Sequence[str] = ()
) -> HttpResponse:
    taken = {name_key(pupil.player.name) for pupil in members_of(group)}
    counts = Counter(map(name_key, names))
    lines = [(name, _question_about(name, counts), name_key(name) in taken) for name in names]
    is_too_long = len(taken | counts.keys()) > limits.MEMBERS_PER_GROUP
    is_unclear = is_too_long or any(question for _, question, _ in lines)
    if not (is_unclear or "preview" in request.POST):
        added = classes.add_pupils(group, names)
        messages.info(request, ngettext("%(count)d pupil added.", "%(count)d pupils added.", added) % {"count": added})
        return redirect("pupils", group.code)
    context = {
        "group": group,
        "lines": lines,
        "left_out": left_out,
        "pasted": request.POST.get("names", ""),
        "too_long": REFUSALS[Reason.GROUP_FULL] if is_too_long else "",
        "in_full": in_full if list(in_full) != names else [],
    }
    return render(request, "classes/preview.html", context, status=400 if is_unclear else 200)


def _question_about(name: str, counts: Counter[str]) -> str:
    try:
        clean_name(name)
    except Refused as refusal:
        return str(REFUSALS[refusal.code])
    if counts[name_key(name)] > 1:
        return _("This name is here twice. Add an initial if they are two pupils, or clear one if not.")
    return ""
