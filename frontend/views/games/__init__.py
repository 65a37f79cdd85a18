"""Finished games: replays, reviews and challenges."""
