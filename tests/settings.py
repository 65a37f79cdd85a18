"""The real settings, cut off from whatever the developer's environment points to."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import SETTINGS

for _name in SETTINGS:
    os.environ.pop(_name, None)
os.environ["CODEBREAKER_DATA_DIR"] = tempfile.mkdtemp(prefix="codebreaker-tests-")
atexit.register(shutil.rmtree, os.environ["CODEBREAKER_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, since threads cannot take turns on an in-memory database.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
SERVESTATIC_AUTOREFRESH = True  # or each test client would look for files that only `serve` collects
