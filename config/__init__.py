"""Settings, the server, and the commands that operators run."""
