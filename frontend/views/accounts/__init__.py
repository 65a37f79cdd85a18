"""Signing up, logging in, one's own account, and moving to another device."""
