"""Sessions, and which player each belongs to."""
