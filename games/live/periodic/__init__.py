"""What each process does by itself: deadlines, presence, bots' turns and cleaning up."""
