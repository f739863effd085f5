from threading import Thread

import pytest

from config.turns import Turns
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def test_turns_go_in_order_and_a_newcomer_waits_behind_the_rest():
    turns, order, threads = Turns(at_once=1), [], []

    def work(name):
        with turns:
            order.append(name)

    with turns:
        for name in range(5):
            threads.append(Thread(target=work, args=[name]))
            threads[-1].start()
            wait_for(lambda: len(turns._waiting) == len(threads), "it to queue")
        assert order == []
    work("newcomer")
    assert order == [0, 1, 2, 3, 4, "newcomer"]
