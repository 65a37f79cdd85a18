import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from games import limits
from tests.support.people import Person
from tests.support.waiting import free_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def test_a_password_is_reset_by_mail(serve, request):
    inbox = Inbox()
    smtp = Controller(inbox, hostname="127.0.0.1", port=free_port())
    smtp.start()
    request.addfinalizer(smtp.stop)
    server = serve(EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}")
    owner = Person(server, "Núria").sign_up(email="nuria@example.org")
    old_tab, browser = owner.connect(owner.create_room()), Person(server)

    for address in ("nobody@example.org", " NURIA@example.org "):
        assert browser.post("/accounts/reset/", email=address).status_code == 302
    [mail] = inbox
    assert (mail["To"], mail.get_content().splitlines()[0]) == ("nuria@example.org", "Hello Núria,")

    link = re.search(rf"{server.url}\S+", mail.get_content())[0]
    form = browser.http.get(link).headers["location"]
    browser.post(form, new_password1="a-fresh-phrase", new_password2="a-fresh-phrase")
    assert old_tab.expect_close() == 4401
    assert "has been used already" in browser.http.get(link).text
    assert browser.post("/accounts/login/", login="núria", password="a-fresh-phrase").status_code == 302

    for _ in range(limits.RESET_MAILS.allowed):
        last = browser.post("/accounts/reset/", email="nuria@example.org")
    assert ("Too many messages" in last.text, len(inbox)) == (True, limits.RESET_MAILS.allowed)
