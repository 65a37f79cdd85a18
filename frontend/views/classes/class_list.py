"""A teacher's list of pupils, and their cards."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from frontend.access.groups import link_to, teacher_view
from frontend.forms.groups import PastedListForm
from frontend.links import qr_code_of, site_url
from games import limits
from games.models import Group
from games.names import clean_name, name_key
from games.names.class_lists import ClassList, first_names_only, read_class_list
from games.queries.groups import members_of, pupils_of
from games.reasons import Reason
from games.refusals import REFUSALS
from games.rules import Refused, write_pegs
from games.services import class_keys, classes


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_view
def pupils(request: HttpRequest, group: Group) -> HttpResponse:
    """A pasted list is saved unless it raises a question or asks for a `preview`, which sends each `name` back."""
    form = PastedListForm(request.POST if request.method == "POST" else None)
    if "name" in request.POST:
        typed = [name.strip() for name in request.POST.getlist("name") if name.strip()]
        return _save_or_show(request, group, ClassList(typed, []))
    if form.is_valid():
        found = read_class_list(form.cleaned_data["names"])
        if 0 < len(found.names) <= 2 * limits.MEMBERS_PER_GROUP:
            return _save_or_show(request, group, found)
        form.add_error("names", REFUSALS[Reason.GROUP_FULL] if found.names else _("There are no names in that."))
    return render_pupils(request, group, form)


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


def _save_or_show(request: HttpRequest, group: Group, found: ClassList) -> HttpResponse:
    listed = [pupil.player.name for pupil in members_of(group)]
    taken, names = set(map(name_key, listed)), found.names
    if request.POST.get("preview") == "first_names":
        new = iter(first_names_only([name for name in names if name_key(name) not in taken], listed))
        names = [name if name_key(name) in taken else next(new) for name in names]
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
        "headings": found.headings,
        "too_long": REFUSALS[Reason.GROUP_FULL] if is_too_long else "",
        "has_surnames": any(" " in name and not name.endswith(".") for name in names),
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
