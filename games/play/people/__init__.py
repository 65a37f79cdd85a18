"""Who is in a room: seats, hosting, presence, bots and merged guests."""
