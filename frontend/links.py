import re
from urllib.parse import unquote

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
# What a sentence or a chat app's formatting leaves at the end of a link.
_STUCK_ON = re.compile(r"[/.,;:!?)\]}>'*_~\u2019\u201d\u00bb\u2026\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]+$")
_INNER_LINK = re.compile(r"https?://\S+[=_/](https?:/+[^\s&]+?)(?:&|__|\s|$)", re.IGNORECASE)
_PROOFPOINT = re.compile(r"urldefense\S+[?&]u=([^&\s]+)")


def site_url(request: HttpRequest) -> str:
    """The address to give to other people, without a final slash."""
    host = request.get_host()
    if settings.LAN_URL and split_domain_port(host)[0] in _ONLY_THIS_COMPUTER:
        return str(settings.LAN_URL)
    return str(settings.PUBLIC_URL) or f"{request.scheme}://{host}"


def qr_code_of(link: str) -> segno.QRCode:
    # Any of the eight masks makes a valid code. Trying them all takes four fifths of the time.
    return segno.make_qr(link, error="m", mask=2)


def unwrapped(pasted: str) -> str:
    """The link inside a mail filter's or a search engine's own, or else the text as it is."""
    text = pasted[:TYPED_LENGTH]
    if encoded := _PROOFPOINT.search(text):
        text = encoded[1].replace("_", "/").replace("-", "%")
        return unquote(text)
    inner = _INNER_LINK.search(unquote(unquote(text)))
    return inner[1] if inner else pasted


def page_linked_in(request: HttpRequest, pasted: str) -> str | None:
    """The address on this site of a link in that text. A room's is left to `find_code`, which forgives more."""
    if len(pasted) > TYPED_LENGTH or "/r/" in pasted.lower():
        return None
    for link in _LINK.finditer(pasted):
        path, query = (_STUCK_ON.sub("", part) for part in (link["path"], link["query"] or ""))
        if not path and link["host"].lower() != request.get_host():
            continue
        for candidate in (f"{path}/", path, f"{path.lower()}/"):
            if is_valid_path(candidate):
                return candidate + query
    return None
