from concurrent.futures import ThreadPoolExecutor

import pytest

from games import limits
from games.fair_queue import FairQueue
from games.rules import Refused
from tests.support.waiting import wait_until


def line_up(threads, queue, askers, served):
    def ask(asker):
        with queue.turn(asker):
            served.append(asker)

    waiting = []
    for asker in askers:
        before = len(queue)
        waiting.append(threads.submit(ask, asker))
        wait_until(lambda before=before: len(queue) > before)
    return waiting


def test_someone_who_asks_often_keeps_nobody_waiting_for_more_than_a_turn():
    queue, served = FairQueue(), []
    with ThreadPoolExecutor(10) as threads, queue.turn("greedy"):
        line_up(threads, queue, ["greedy"] * 4 + ["Ann", "Bob", "Ann"], served)
    assert served == ["Ann", "Bob", "greedy", "Ann", "greedy", "greedy", "greedy"]


def test_one_asker_cannot_fill_the_queue():
    queue, served = FairQueue(), []
    with ThreadPoolExecutor(20) as threads, queue.turn("Ann"):
        line_up(threads, queue, ["greedy"] * limits.COACH_QUEUE_PER_ASKER + ["Bob"], served)
        with pytest.raises(Refused, match="coach_busy"), queue.turn("greedy"):
            pass
    assert served[:2] == ["greedy", "Bob"]


def test_closing_refuses_those_who_wait():
    queue = FairQueue()
    with ThreadPoolExecutor() as threads, queue.turn("Ann"):
        [waiting] = line_up(threads, queue, ["Bob"], [])
        queue.close()
        assert waiting.exception(20).code == "coach_unavailable"
