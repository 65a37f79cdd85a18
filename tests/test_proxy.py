import asyncio
from ipaddress import ip_network

import pytest

from config.server.proxy import ProxyMiddleware


@pytest.mark.parametrize(
    ("peer", "forwarded", "seen"),
    [
        ("203.0.113.9", "198.51.100.1", ("203.0.113.9", "http")),
        ("10.0.0.2", "198.51.100.1", ("198.51.100.1", "https")),
        ("10.0.0.2", "made-up, 198.51.100.1, 10.0.0.3", ("198.51.100.1", "https")),
        ("::ffff:10.0.0.2", "198.51.100.1", ("198.51.100.1", "https")),
        ("10.0.0.2", "", ("10.0.0.2", "https")),
    ],
)
def test_forwarded_headers_are_believed_only_from_a_configured_proxy(settings, peer, forwarded, seen):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scopes = []

    async def application(scope, receive, send):
        scopes.append((scope["client"][0], scope["scheme"]))

    asyncio.run(ProxyMiddleware(application)({"type": "http", "client": [peer, 1], "headers": headers}, None, None))
    assert scopes == [seen]
