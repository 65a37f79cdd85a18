from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.forms.fields import refusals_shown_on
from frontend.forms.own_account import FaceForm
from games import faces
from games.services import accounts
from games.sessions.identity import player_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def pick_face(request: HttpRequest) -> HttpResponse:
    player, back = player_of(request), request.GET.get("next", "")
    if player is None:
        return redirect("home")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("own_games")
    form = FaceForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            accounts.change_face(player, form.cleaned_data["face"])
            return redirect(back)
    context = {"form": form, "faces": faces.PEOPLE, "own": player.face, "back": back}
    return render(request, "accounts/face.html", context, status=400 if form.errors else 200)
