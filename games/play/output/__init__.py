"""What a room's clients are told, and what each may see."""
