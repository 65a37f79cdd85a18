import re

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import is_valid_path

from games.limits import TYPED_LENGTH

_ONLY_THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]")
_LINK = re.compile(
    r"(?:https?://)?(?P<host>[\w.:\[\]-]*)(?P<path>/[^\s?#<>\"]*)(?P<query>\?[^\s#<>\"]*)?", re.IGNORECASE
)


def site_url(request: HttpRequest) -> str:
    """The address to give to other people, without a final slash."""
    host = request.get_host()
    if settings.LAN_URL and split_domain_port(host)[0] in _ONLY_THIS_COMPUTER:
        return str(settings.LAN_URL)
    return str(settings.PUBLIC_URL) or f"{request.scheme}://{host}"


def qr_code_of(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")


def page_linked_in(request: HttpRequest, pasted: str) -> str | None:
    """The address on this site of a link in that text. A room's is left to `find_code`, which forgives more."""
    if len(pasted) > TYPED_LENGTH or "/r/" in pasted.lower():
        return None
    for link in _LINK.finditer(pasted):
        path, query = (part.rstrip(".,;:!)]'") for part in (link["path"], link["query"] or ""))
        if path == "/" and link["host"].lower() != request.get_host():
            continue
        for candidate in (path, f"{path}/", path.lower(), f"{path.lower()}/"):
            if is_valid_path(candidate):
                return candidate + query
    return None
