"""What is stored, erasing a guest, and reporting a name."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.visitor.guests import network_of
from games import limits
from games.models import Account
from games.privacy import Listing
from games.services import erasing, name_reports
from games.sessions.identity import GUEST_SESSION_KEY, player_of
from games.store import quotas


@require_safe
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy.html", {"backup_days": limits.BACKUPS_KEPT_FOR.days})


@require_POST
def erase_guest(request: HttpRequest) -> HttpResponse:
    """Only the guest whom the page showed, since the tablet may have changed hands."""
    guest = player_of(request)
    if guest and guest.is_guest and request.POST.get("guest") == str(guest.pk):
        erasing.erase_player(guest)
        del request.session[GUEST_SESSION_KEY]
        messages.info(request, _("Your name is erased."))
    return redirect("privacy")


@require_http_methods(["GET", "HEAD", "POST"])
def report_name(request: HttpRequest, username: str) -> HttpResponse:
    try:
        account = Account.objects.named(username)
    except Account.DoesNotExist:
        raise Http404 from None
    if account.listing != Listing.LISTED:
        raise Http404
    if request.method != "POST":
        return render(request, "profile/report_name.html", {"subject": account.player})
    quotas.spend(limits.NAME_REPORTS, network_of(request))
    reporter = player_of(request)
    name_reports.report(account, reporter.pk if reporter else network_of(request))
    messages.info(request, _("Thank you. Whoever runs this server will see your report."))
    return redirect("leaderboards")
