from typing import Any, NamedTuple, Self

from games.room_codes import find_code
from games.sessions.cookies import session_cookies
from games.sessions.identity import browser_of, device_of


class Caller(NamedTuple):
    """Who connects to which room, as far as their request says."""

    room: str
    session_key: str
    on_screen: bool
    browser: str
    device: str

    @classmethod
    def of(cls, scope: dict[str, Any]) -> Self:
        return cls(
            room=find_code(scope["url_route"]["kwargs"]["code"]) or "",
            session_key=next(iter(session_cookies(scope["cookies"]).values()), ""),
            on_screen=b"screen" in scope["query_string"].split(b"&"),
            browser=browser_of(scope["cookies"]),
            device=device_of(scope["cookies"]),
        )
