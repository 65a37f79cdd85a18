"""The addresses at which a server that is bound to a host and port can be reached."""

import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmware",
    "hyper-v",
    "vmnet",
    "tun",
    "utun",
    "wg",
)


def url(host: str, port: int) -> str:
    return f"http://{in_url(host)}" + ("" if port == 80 else f":{port}")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def reachable_hosts(bound: str) -> list[str]:
    if bound not in EVERYWHERE:
        return [in_url(bound)]
    own = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for card in ifaddr.get_adapters() for ip in card.ips]
    name = socket.gethostname()
    return [*map(in_url, [bound, *own]), name, f"{name}.local"]


def network_address() -> str | None:
    """The address that a phone on the same network is most likely to reach."""
    candidates = [
        (card.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not address.is_private, address)
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if isinstance(ip.ip, str) and _is_for_others(address := IPv4Address(ip.ip))
    ]
    return str(min(candidates, key=lambda candidate: candidate[:2])[2]) if candidates else None


def _is_for_others(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback
