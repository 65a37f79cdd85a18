"""Finding outside programs, and running private copies of them on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.support.waiting import free_port, is_listening, wait_until


def find_program(*names, package, also_in=(), installer="apt-get install"):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is missing. Install it with: {installer} {package}")


class Program:
    process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(how)
            self.process.wait(30)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Redis(Program):
    def __init__(self):
        self.program = find_program("redis-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_until(lambda: is_listening(self.port))
        return self


class PostgreSQL(Program):
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(find_program("initdb", package="postgresql", also_in=debian)).resolve().parent
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="codebreaker-postgresql-")
        self._numbers = count()
        self._as = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._as["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        options = ["--username=codebreaker", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options, self.folder], check=True, **self._as)

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        command = [self.programs / "postgres", "-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as)
        ready = [self.programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.run(ready).returncode == 0)
        return self

    def stop(self, how=signal.SIGINT):
        super().stop(how)

    @contextmanager
    def frozen(self):
        self.freeze()
        children = psutil.Process(self.process.pid).children()
        for child in children:
            child.suspend()
        try:
            yield
        finally:
            for child in children:
                child.resume()
            self.thaw()

    def new_database(self):
        name = f"game{next(self._numbers)}"
        address = f"postgres://codebreaker@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"
