import subprocess
import sys

from tests.support.environment import PROJECT

STOPS_WHILE_A_WORKER_STARTS = """
import threading
from concurrent.futures import ThreadPoolExecutor
from games import workers

starting, make_pipe = threading.Event(), workers.Pipe

def make_pipe_slowly(**options):
    starting.set()
    threading.main_thread().join(1)
    return make_pipe(**options)

workers.Pipe = make_pipe_slowly
ThreadPoolExecutor(1).submit(workers.adviser.run, "Ann", abs, -1)
starting.wait()
workers.stop_all()
"""


def test_a_server_that_is_stopped_while_the_coach_starts_exits():
    assert subprocess.run([sys.executable, "-c", STOPS_WHILE_A_WORKER_STARTS], cwd=PROJECT, timeout=30).returncode == 0
