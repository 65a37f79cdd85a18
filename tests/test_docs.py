import re
import subprocess
import sys
from typing import get_args

import pytest

from games.protocol import incoming
from games.refusals import REFUSALS
from tests.support.environment import PROJECT, SETTINGS
from tests.support.people import Person

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_message_and_code_is_described():
    hosting, protocol = ((PROJECT / "docs" / name).read_text() for name in ("hosting.md", "protocol.md"))
    messages = [message.__struct_config__.tag for message in get_args(incoming.Message)]
    assert [name for name in SETTINGS if f"`{name}`" not in hosting] == []
    assert [name for name in (*messages, *REFUSALS) if f"`{name}`" not in protocol] == []


def test_the_example_client_joins_and_wins(server):
    host = Person(server, "Host")
    code = host.create_room()
    tab = host.connect(code)
    with subprocess.Popen([sys.executable, PROJECT / "docs" / "client.py", f"{server.url}/r/{code}/"]) as client:
        try:
            tab.expect("seat", where=lambda message: message["seat"]["online"])
            tab.send("start")
            assert client.wait(30) == 0
        finally:
            client.kill()
    assert tab.sync()["game"]["boards"][1]["status"] == "won"
