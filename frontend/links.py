import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_ONLY_THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]")


def site_url(request: HttpRequest) -> str:
    """The address to give to other people, without a final slash."""
    host = request.get_host()
    if settings.LAN_URL and split_domain_port(host)[0] in _ONLY_THIS_COMPUTER:
        return str(settings.LAN_URL)
    return str(settings.PUBLIC_URL) or f"{request.scheme}://{host}"


def qr_code_of(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")
