"""The session engine. A guest has nothing but their session, so it does not depend on SECRET_KEY."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from games.db import sql


class SessionStore(db.SessionStore):
    """Its data never leaves the database, so a signature adds nothing. Django's format is kept, with a fixed key."""

    def load(self) -> dict[str, Any]:
        """Without the ORM, since every page and every socket does it."""
        session = sql.get(Session, self.session_key)
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        self._session_key = None  # as Django's own does, so that a stale key is never used again
        return {}

    def encode(self, session_dict: dict[str, Any]) -> str:
        return signing.dumps(session_dict, key="session", salt="session", compress=True)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(signing.loads(str(session_data), key="session", salt="session"))
        except signing.BadSignature:
            return {}
