import re
from typing import get_args

import pytest

from games.protocol import incoming
from games.refusals import REFUSALS
from tests.support.environment import PROJECT, SETTINGS

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_message_and_code_is_described():
    hosting, protocol = ((PROJECT / "docs" / name).read_text() for name in ("hosting.md", "protocol.md"))
    messages = [message.__struct_config__.tag for message in get_args(incoming.Message)]
    assert [name for name in SETTINGS if f"`{name}`" not in hosting] == []
    assert [name for name in (*messages, *REFUSALS) if f"`{name}`" not in protocol] == []
