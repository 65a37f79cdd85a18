"""The names that players have reported, each with buttons that deal with it."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST

from games.models import NameReport
from games.services import name_reports

ANSWERS = {"rename": name_reports.rename, "hide": name_reports.hide, "dismiss": name_reports.dismiss}


@admin.register(NameReport)
class NameReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("reported_name", "people", "reported_at", "answers")
    list_display_links = None
    ordering = ("-reported_at",)
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: NameReport | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[NameReport]:
        return name_reports.waiting().select_related("account")

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self._answer))
        answers = [path(f"<int:number>/{answer}/", view, {"answer": answer}, f"{answer}_name") for answer in ANSWERS]
        return answers + super().get_urls()

    def reported_name(self, report: NameReport) -> str:
        page = reverse("admin:games_account_change", args=[report.account_id])
        return format_html('<a href="{}">{}</a>', page, report.account.username)

    @admin.display(description="Reported by")
    def people(self, report: NameReport) -> int:
        return len(report.reporters)

    def answers(self, report: NameReport) -> str:
        """They send the list's own form, which has the CSRF token."""
        buttons = [(reverse(f"admin:{answer}_name", args=[report.pk]), answer.title()) for answer in ANSWERS]
        return format_html_join(" ", '<input type="submit" formaction="{}" value="{}">', buttons)

    def _answer(self, request: HttpRequest, number: int, answer: str) -> HttpResponse:
        if not request.user.has_perm("games.change_account"):
            raise PermissionDenied
        if report := self.get_queryset(request).filter(pk=number).first():  # or it was clicked twice
            account, reported = report.account, report.account.username
            ANSWERS[answer](report)
            account.refresh_from_db()
            done = {"rename": f"is now {account.username}", "hide": "is hidden", "dismiss": "stays as it is"}[answer]
            self.log_change(request, account, f"After a report, {reported} {done}.")
            self.message_user(request, f"{reported} {done}.")
        return redirect("admin:games_namereport_changelist")
