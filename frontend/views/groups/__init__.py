"""Groups of friends, and classes."""
