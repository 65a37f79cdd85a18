from pathlib import Path
from shutil import disk_usage

LEAST_FREE_BYTES = 1024 * 1024  # SQLite needs about this much to commit and to checkpoint


def is_full(folder: Path) -> bool:
    return disk_usage(folder).free < LEAST_FREE_BYTES
