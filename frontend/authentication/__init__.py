"""Checking and storing passwords."""

from frontend.authentication.backend import ThrottledBackend

# Stored sessions name the backend by this path.
__all__ = ["ThrottledBackend"]
