"""`manage.py`, with a clock that starts at the first argument."""

import runpy
import sys
from datetime import datetime
from pathlib import Path

import time_machine

if __name__ == "__main__":
    project = Path(__file__).resolve().parents[2]
    sys.path[0] = str(project)
    with time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))):
        runpy.run_path(str(project / "manage.py"), run_name="__main__")
