"""The session engine. A guest has nothing but their session, so it does not depend on SECRET_KEY."""

from typing import Any

from django.contrib.sessions.backends import db
from django.core import signing


class SessionStore(db.SessionStore):
    """Its data never leaves the database, so a signature adds nothing. Django's format is kept, with a fixed key."""

    def encode(self, session_dict: dict[str, Any]) -> str:
        return signing.dumps(session_dict, key="session", salt="session", compress=True)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(signing.loads(str(session_data), key="session", salt="session"))
        except signing.BadSignature:
            return {}
