"""Turning the game's values into words and drawings for pages."""
