"""What people can do with their own account."""

import json
from collections.abc import AsyncIterator
from functools import partial

from asgiref.sync import sync_to_async
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.groups import exported_groups
from frontend.forms.fields import refusals_shown_on
from frontend.forms.own_account import ChangePasswordForm, DeleteForm, DetailsForm
from games.models import Account, Group
from games.queries.replays import exported_games
from games.services import accounts, devices, erasing

_to_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


@login_required
@never_cache
def details(request: HttpRequest) -> HttpResponse:
    account = _account(request)
    form = DetailsForm(request, account, request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form, name_field="username"):
            accounts.change_account(account, **form.changes)
            messages.success(request, _("Your changes are saved."))
            return redirect("account")
    return render(request, "accounts/details.html", {"form": form})


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    account = _account(request)
    form = ChangePasswordForm(request, account, request.POST or None)
    if form.is_valid():
        form.save()
        auth.update_session_auth_hash(request, account)
        devices.recheck_sockets(account.player)
        messages.success(request, _("Your password is changed, and your other devices are logged out."))
        return redirect("account")
    return render(request, "accounts/new_password.html", {"form": form, "validlink": True})


@login_required
@require_safe
@never_cache
def download_games(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="codebreaker-games.json"'}
    return StreamingHttpResponse(_document(_account(request)), content_type="application/json", headers=headers)


async def _document(account: Account) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django would gather a plain iterator's parts before sending any."""
    head = {"format": 1, "name": account.username, "email": account.email, "joined_at": account.date_joined}
    head["groups"] = await sync_to_async(exported_groups)(account.player)
    yield _to_json(head).removesuffix("}") + ', "games": ['
    last = 0
    while games := await sync_to_async(exported_games)(account.player, after=last):
        yield (", " if last else "") + ", ".join(map(_to_json, games.values()))
        last = max(games)
    yield "]}"


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = _account(request).player
    groups = list(Group.objects.of(player.pk).annotate(pupils=Count("members")))
    classes = [group for group in groups if group.is_class]
    form = DeleteForm(request, request.POST or None, has_classes=bool(classes))
    if form.is_valid():
        erasing.erase_player(player)
        auth.logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    context = {"form": form, "classes": classes, "groups": [group for group in groups if group not in classes]}
    return render(request, "accounts/delete.html", context)


def _account(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account)
    return request.user
