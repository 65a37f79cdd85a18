"""Getting into a room, its page, and what it asks the server for."""
