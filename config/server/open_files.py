import sys
from contextlib import suppress


def raise_open_file_limit() -> None:
    """Each socket is a file. The usual soft limit is 1,024, and Daphne logs nothing on reaching it."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
