"""What each process does by itself: deadlines, presence, bots' turns, scoring and cleaning up."""
