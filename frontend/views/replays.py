from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.forms.leaderboards import PageForm
from games.queries.identity import player_of
from games.queries.replays import find_replay


@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    form = PageForm(request.GET)
    found = find_replay(slug.lower(), player_of(request), form.cleaned_data["page"]) if form.is_valid() else None
    if found is None or not found.boards:
        raise Http404
    return render(request, "replay.html", {"replay": found, "game": found.game, "page": form.cleaned_data["page"]})
