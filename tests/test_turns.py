"""Who reads next when visitors wait."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from legal_ner_core.web.turns import PATIENCE, Turns


def order_of(readings):
    """Each is its seconds and when it was asked for. All queue behind one that is under way."""
    turns, order = Turns(), []

    def read(name):
        with turns.take(*readings[name]):
            order.append(name)

    with ThreadPoolExecutor(len(readings)) as pool, turns.take(1):
        pool.map(read, readings)
        while len(turns._waiting) + len(order) < len(readings):
            time.sleep(0.005)
        beside = list(order)
    return beside, order[len(beside) :]


def test_a_short_text_overtakes_long_ones_even_one_that_is_under_way():
    readings = {"long": (3, 1), "middling": (2, 2), "short": (0.1, 3)}
    assert order_of(readings) == (["short"], ["middling", "long"])


def test_a_long_text_does_not_wait_for_ever():
    assert order_of({"long": (3, 1), "late": (2, 2 + PATIENCE)}) == ([], ["long", "late"])


def test_a_failure_gives_up_its_turn():
    turns = Turns()
    with pytest.raises(KeyError), turns.take(1):
        raise KeyError
    assert not turns._running
