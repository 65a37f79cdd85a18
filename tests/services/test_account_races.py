"""One browser has read an account, and another changes it before the first one saves."""

import pytest

from frontend.forms.own_account import NewPasswordForm
from games.models import Account, Player, Record
from games.rules import Refused
from games.services import accounts, erasing
from tests.support.tables import Table, guest, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def stale():
    return Account.objects.get(pk=member("Ann", "the old password").account.pk)


def test_a_guests_rename_does_not_reach_the_account_that_they_became():
    ann = guest("Ann")
    accounts.sign_up("Ann", "a password", "", ann)
    with pytest.raises(Refused, match="not_a_guest"):
        accounts.rename_guest(ann, "AC/DC")
    assert Player.objects.get().name == "Ann"


def test_no_save_brings_a_deleted_account_back(stale):
    erasing.erase_player(Account.objects.get().player)
    form = NewPasswordForm(stale, dict.fromkeys(["new_password1", "new_password2"], "a fresh phrase"))
    assert form.is_valid()
    for save in (form.save, lambda: accounts.change_account(stale, username="Back")):
        with pytest.raises(Refused, match="signed_out"):
            save()
    assert (Account.objects.count(), Player.objects.get().name) == (0, "")


def test_no_save_brings_an_old_password_back(stale):
    current = Account.objects.get()
    current.set_password("the new password")
    current.save()
    accounts.change_account(stale, opted_out=True)
    stale.email = "ann@example.org"
    stale.save()
    saved = Account.objects.get()
    assert (saved.check_password("the new password"), saved.opted_out, saved.email) == (True, True, stale.email)


def test_an_account_deleted_mid_race_gets_no_records(clock):
    ann, bob = member("Ann"), member("Bob")
    table = Table.race(clock, ann, bob).start().win(ann)
    erasing.erase_player(ann)
    table.win(bob)
    assert {record.player for record in Record.objects.all()} == {bob}
