"""Signing up, logging in and logging out."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from frontend.authentication import remember_browser
from frontend.forms.accounts import LogInForm, SignUpForm
from frontend.forms.fields import refusals_shown_on
from frontend.views.finding_rooms import room_at
from frontend.visitors import hand_over, network_of
from games import limits
from games.models import Account
from games.queries.identity import GUEST_SESSION_KEY, guest_of, player_of
from games.services import accounts
from games.store import quotas


@method_decorator(sensitive_post_parameters(), name="dispatch")
class EnteringView(auth_views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    """Carries `next` through every detour, so that an invitation is never lost."""

    next_page = "home"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        next_page = self.get_redirect_url()
        return super().get_context_data(next=next_page, return_to=next_page or "/", **kwargs)

    def get_success_url(self) -> str:
        """A guest's own games stay behind when they log in, and their rooms would be a locked door."""
        address = super().get_success_url()
        if (room := room_at(address)) and not room.format.shared:
            player = player_of(self.request)
            if not (player and room.seat_of(player.pk)):
                messages.info(self.request, _("The game that you played as a guest has stayed behind."))
                return reverse("home")
        return address

    def enter(self, account: Account) -> HttpResponse:
        before = player_of(self.request)
        self.request.session.pop(GUEST_SESSION_KEY, None)
        auth.login(self.request, account)
        hand_over(before, account.player)
        response = HttpResponseRedirect(self.get_success_url())
        remember_browser(response, account)
        return response


class SignUpView(EnteringView):
    form_class = SignUpForm
    template_name = "accounts/signup.html"

    def get_initial(self) -> dict[str, Any]:
        guest = guest_of(self.request)
        return {"username": guest.name} if guest else {}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        typed = form.cleaned_data
        with refusals_shown_on(form, name_field="username"):
            quotas.spend(limits.ARRIVALS_PER_ADDRESS, network_of(self.request))
            account = accounts.sign_up(typed["username"], typed["password1"], typed["email"], guest_of(self.request))
            return self.enter(account)
        return self.form_invalid(form)


class LogInView(EnteringView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        guest = guest_of(self.request)
        return super().get_context_data(has_played=guest is not None and guest.boards.exists(), **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: LogInForm) -> HttpResponse:
        return self.enter(form.account)


class LogOutView(auth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player = player_of(request)
        response = super().post(request, *args, **kwargs)
        if player:
            accounts.recheck_sockets(player)
        return response
