"""Database plumbing that knows nothing of the game."""
