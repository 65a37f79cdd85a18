"""Signing up, logging in and logging out."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from frontend.access.rooms import room_at
from frontend.authentication.backend import remember_browser
from frontend.forms.accounts import LogInForm, SignUpForm
from frontend.forms.fields import refusals_shown_on
from frontend.visitor import earlier_guests
from frontend.visitor.guests import network_of
from frontend.visitor.pupils import end_pupils_session
from games import limits
from games.models import Account, Player
from games.services import accounts, devices
from games.services.merging import merge_guest
from games.sessions.identity import GUEST_SESSION_KEY, guest_of, player_of, pupil_of
from games.store import quotas


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class EnteringView(auth_views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    """Carries `next` through every detour, so that an invitation is never lost."""

    next_page = "home"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        next_page = self.get_redirect_url()
        return super().get_context_data(next=next_page, return_to=next_page or "/", guest_here=self.guest(), **kwargs)

    def get_success_url(self) -> str:
        """The room of a game that was left with the guest would be a locked door."""
        address = super().get_success_url()
        if (room := room_at(address)) and not room.format.shared:
            player = player_of(self.request)
            if not (player and room.seat_of(player.pk)):
                return reverse("home")
        return address

    def guest(self) -> Player | None:
        return None if self.request.user.is_authenticated else guest_of(self.request)

    def enter(self, account: Account, before: Player | None) -> HttpResponse:
        """A guest who was left behind stays in the session, and is back on logging out."""
        auth.login(self.request, account)
        if before and before != account.player:
            devices.hand_over(before)
        response = HttpResponseRedirect(self.get_success_url())
        remember_browser(response, account)
        return response


class SignUpView(EnteringView):
    form_class = SignUpForm
    template_name = "accounts/signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if settings.SIGNUPS:
            return super().dispatch(request, *args, **kwargs)
        context = {
            "title": _("Sign-ups are closed"),
            "explanation": _("Ask whoever runs this server for an account. You can play without one."),
            "return_to": self.get_redirect_url(),
        }
        return render(request, "accounts/signups_closed.html", context, status=403)

    def get_initial(self) -> dict[str, Any]:
        guest = self.guest()
        return {"username": guest.name} if guest else {}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        typed = form.cleaned_data
        with refusals_shown_on(form, name_field="username"):
            quotas.spend(limits.ARRIVALS_PER_ADDRESS, network_of(self.request))
            before, guest = player_of(self.request), None if typed["leave_games"] else self.guest()
            return self.enter(accounts.sign_up(typed["username"], typed["password1"], typed["email"], guest), before)
        return self.form_invalid(form)


class LogInView(EnteringView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: LogInForm) -> HttpResponse:
        before, guest = player_of(self.request), self.guest()
        if guest and not form.cleaned_data["leave_games"]:
            merge_guest(guest, form.account.player)
        return self.enter(form.account, before)


class LogOutView(auth_views.LogoutView):
    """For a guest, this is "Forget this guest", and forgets the browser's earlier guests too."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if pupil_of(request):
            end_pupils_session(request)
        player, kept = player_of(request), {}
        if request.user.is_authenticated:
            kept = {key: request.session[key] for key in earlier_guests.SESSION_KEYS if key in request.session}
            kept |= {GUEST_SESSION_KEY: guest.pk} if (guest := guest_of(request)) else {}
        response = super().post(request, *args, **kwargs)
        if kept:
            request.session.update(kept)
        if player:
            devices.hand_over(player)
        return response
