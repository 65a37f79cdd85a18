from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from frontend.forms.fields import refusals_shown_on
from frontend.forms.own_account import NewPasswordForm, ResetForm
from frontend.links import site_url
from games import limits
from games.services import devices
from games.store import quotas


class AskView(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        self.extra_email_context = {"site": site_url(self.request)}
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
    success_url = reverse_lazy("login")

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        response = super().form_valid(form)
        devices.recheck_sockets(form.user.player)
        messages.success(self.request, _("Your password is changed. Log in with it."))
        return response
