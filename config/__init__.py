"""Settings, the server, and the commands that operators run."""

__version__ = "0.4.0"
