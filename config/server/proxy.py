from ipaddress import ip_address
from typing import Any

from django.conf import settings


class ProxyMiddleware:
    """Believes forwarded headers from a configured proxy only. Daphne's own option believes anyone."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope = dict(scope)
        secure = settings.PUBLIC_URL.startswith("https:")  # then TLS ends in front of this server
        if scope.get("client") and _is_proxy(scope["client"][0]):
            hops = _listed(scope, b"x-forwarded-for")
            # From the right: what stands left of the first stranger is that stranger's own claim.
            client = next((hop for hop in reversed(hops) if not _is_proxy(hop)), scope["client"][0])
            scope["client"] = [client, 0]
            if schemes := _listed(scope, b"x-forwarded-proto"):
                secure = schemes[-1] == "https"
        if scope["type"] == "http":
            scope["scheme"] = "https" if secure else "http"
        await self.inner(scope, receive, send)


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").replace(",", " ").split()


def _is_proxy(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    plain = getattr(parsed, "ipv4_mapped", None) or parsed  # a server bound to :: sees IPv4 peers in that form
    return any(plain in network for network in settings.TRUSTED_PROXIES)
