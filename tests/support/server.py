import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg

from tests.support.environment import PROJECT, clean_environment
from tests.support.programs import Program
from tests.support.waiting import free_port, wait_until

MANAGE = (sys.executable, PROJECT / "manage.py")
PROBED = (sys.executable, PROJECT / "tests" / "support" / "probed.py")


def manage_at(moment):
    return sys.executable, PROJECT / "tests" / "support" / "at_another_time.py", moment.isoformat()


class Server(Program):
    """The real `serve` command, in a process of its own."""

    def __init__(self, folder, *, host="127.0.0.1", port=None, command=MANAGE, **settings):
        self.folder, self.host, self.command = folder, host, command
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(**{"CODEBREAKER_DATA_DIR": folder / "data"} | settings)
        self._log = folder / f"server-{self.port}.log"
        folder.mkdir(exist_ok=True)

    def launch(self, subcommand=("serve",)):
        command = [*self.command, *subcommand, "--host", self.host, "--port", str(self.port)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        return self

    def wait_until_ready(self):
        wait_until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, seconds=90)
        assert self.process.poll() is None, self.output
        return self

    def start(self):
        return self.launch().wait_until_ready()

    @property
    def output(self):
        return self._log.read_text()

    def manage(self, *arguments, seconds=60, **settings):
        command = [*self.command, *map(str, arguments)]
        environment = self.environment | settings
        return subprocess.run(
            command, env=environment, cwd=self.folder, capture_output=True, text=True, timeout=seconds
        )

    def sql(self, statement):
        """Looks behind the server's back, or moves a stored time instead of waiting for it."""
        url = self.environment.get("DATABASE_URL")
        path = self.folder / "data" / "codebreaker.sqlite3"
        with closing(psycopg.connect(url, autocommit=True) if url else sqlite3.connect(path, 20)) as connection:
            cursor = connection.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
            return rows

    def probe(self, python):
        """Runs it inside a server whose command is `PROBED`, and returns what it left in `result`."""
        answer = self.folder / "probe.json"
        answer.unlink(missing_ok=True)
        (self.folder / "probe.py").write_text(python)
        self.process.send_signal(signal.SIGUSR1)
        wait_until(answer.exists)
        return json.loads(answer.read_text())

    def drop_memory(self):
        """Have every process read its rooms again, after a change behind their backs."""
        self.sql("UPDATE games_room SET stamp = stamp / 2 + 1")

    def skip_countdown(self, code, seconds=3):
        on_postgresql = self.environment.get("DATABASE_URL")
        earlier = (
            f"starts_at - interval '{seconds} s'" if on_postgresql else f"datetime(starts_at, '-{seconds} seconds')"
        )
        latest = f"(SELECT game_id FROM games_room WHERE code = '{code}')"
        self.sql(f"UPDATE games_game SET starts_at = {earlier} WHERE id = {latest}")
        self.drop_memory()

    def secret(self, code):
        [(secret,)] = self.sql(
            f"SELECT secret FROM games_game g JOIN games_room r ON r.game_id = g.id WHERE r.code = '{code}'"
        )
        return [int(peg) for peg in secret]
