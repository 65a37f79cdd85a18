from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.fields import refusals_shown_on
from frontend.forms.own_account import NewPasswordForm, ResetForm
from frontend.links import site_url
from games import limits
from games.services import devices
from games.store import quotas

NEXT_SESSION_KEY = "after_reset"


class AskView(auth_views.RedirectURLMixin, auth_views.PasswordResetView):
    """Like the rest of the way in, it carries `next`: here through the mail, which another browser may open."""

    form_class = ResetForm
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.extra_context = {"next": self.get_redirect_url(), "return_to": self.get_redirect_url() or "/"}
        if not settings.EMAIL_URL:
            return render(request, self.template_name, self.extra_context)
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return _log_in_and_go_to(self.get_redirect_url())

    def form_valid(self, form: Any) -> HttpResponse:
        self.extra_email_context = {"site": site_url(self.request), "next": self.get_redirect_url()}
        with refusals_shown_on(form):
            quotas.spend(limits.RESET_MAILS, form.cleaned_data["email"].lower())
            advice = _(
                "If an account has that address, we are sending it a link. If none comes in a few minutes, "
                "look among your spam, or ask whoever runs this server to set a new password for you."
            )
            messages.success(self.request, advice)
            return super().form_valid(form)
        return self.form_invalid(form)


class ChooseView(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "next" in request.GET:  # Django drops the query when it takes the token out of the address
            request.session[NEXT_SESSION_KEY] = request.GET["next"][: limits.TYPED_LENGTH]
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.request.session.get(NEXT_SESSION_KEY, ""), **kwargs)

    def get_success_url(self) -> str:
        return _log_in_and_go_to(self.request.session.pop(NEXT_SESSION_KEY, ""))

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        response = super().form_valid(form)
        devices.recheck_sockets(form.user.player)
        messages.success(self.request, _("Your password is changed. Log in with it."))
        return response


def _log_in_and_go_to(address: str) -> str:
    """The log-in page follows only addresses of this site."""
    return reverse("login", query={"next": address} if address else None)
