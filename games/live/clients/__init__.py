"""One client's connection to a room, whichever transport carries it."""
