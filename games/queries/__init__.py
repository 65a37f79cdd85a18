"""Reads. Nothing here changes the database."""
