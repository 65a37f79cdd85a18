import re
import socket
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from games import limits
from tests.support.people import Person
from tests.support.waiting import free_port, wait_until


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
    [mail] = wait_until(lambda: inbox)
    assert (mail["To"], mail.get_content().splitlines()[0]) == ("nuria@example.org", "Hello Núria,")

    link = re.search(rf"{server.url}\S+", mail.get_content())[0]
    form = browser.http.get(link).headers["location"]
    browser.post(form, new_password1="a-fresh-phrase", new_password2="a-fresh-phrase")
    assert old_tab.expect_close() == 4401
    assert "has been used already" in browser.http.get(link).text
    assert browser.post("/accounts/login/", login="núria", password="a-fresh-phrase").status_code == 302

    for _ in range(limits.RESET_MAILS.allowed):
        last = browser.post("/accounts/reset/", email="nuria@example.org")
    assert "Too many messages" in last.text
    wait_until(lambda: len(inbox) == limits.RESET_MAILS.allowed)


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_mail_goes_over_tls_with_a_log_in(serve, request, tmp_path, scheme):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    inbox, logins = Inbox(), []

    def check(server, session, envelope, mechanism, given):
        logins.append((given.login, given.password))
        return AuthResult(success=True)

    secure = {"ssl_context": tls, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": tls}
    smtp = Controller(inbox, hostname="127.0.0.1", port=free_port(), authenticator=check, **secure)
    smtp.start()
    request.addfinalizer(smtp.stop)
    server = serve(EMAIL_URL=f"{scheme}://post:p%40ss@127.0.0.1:{smtp.port}", SSL_CERT_FILE=tmp_path / "authority.pem")
    Person(server, "Ann").sign_up(email="ann@example.org").post("/accounts/reset/", email="ann@example.org")
    assert (wait_until(lambda: inbox)[0]["To"], logins) == ("ann@example.org", [(b"post", b"p@ss")])


def test_a_mail_server_that_hangs_holds_up_nobody_and_the_page_gives_advice(serve):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = serve(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        Person(server, "Ann").sign_up(email="ann@example.org")
        visitor = Person(server)
        answer = visitor.post("/accounts/reset/", email="ann@example.org")
        assert "Failed to send" not in server.output
        assert "If none comes" in visitor.http.get(answer.headers["location"]).text
