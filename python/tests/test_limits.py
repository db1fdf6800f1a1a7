"""Memory, Ctrl-C and threads."""

import itertools
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from presolved import chomp, tromino

SOLVING = [chomp.ask, chomp.solve, chomp.losing, chomp.openings]


@pytest.mark.parametrize("call", [*SOLVING, tromino.count])
def test_a_board_that_does_not_fit_is_refused(call):
    for limit in None, 2**64 - 1:
        with pytest.raises(MemoryError, match="needs at least"):
            call("60x63", memory_limit=limit)
    with pytest.raises(MemoryError, match="the limit is 1000$"):
        call("15x18", memory_limit=1000)
    assert chomp.ask("4x7").grundy == 19


@pytest.mark.parametrize("call", SOLVING)
def test_bad_limits_are_refused(call):
    for limits in {"threads": 0}, {"threads": -1}, {"memory_limit": -1}:
        with pytest.raises(ValueError, match="cannot be"):
            call("2x2", **limits)
    with pytest.raises(TypeError):
        call("2x2", memory_limit="1GB")


def test_a_kept_board_is_not_solved_again():
    def ask_twice():
        with pytest.raises(MemoryError):
            chomp.ask("5x9", values=True, memory_limit=0)
        chomp.ask("6x13", values=True)
        return chomp.ask("5x9", values=True, memory_limit=0)

    # A new thread has kept nothing.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ask_twice).result() == chomp.ask("5x9")


# They leave a multiple of 3 cells of 4000x4000, so only a search can decide it.
HOLES = [(row, row * row % 4000 + 1) for row in range(3, 3001, 3)]

LONG_WORK = {
    "ask": lambda: chomp.ask("4x2000"),
    "ask on one thread": lambda: chomp.ask("3x100000", threads=1),
    "values": lambda: chomp.ask("15x15", values=True),
    "solve": lambda: chomp.solve("4x1500"),
    "losing": lambda: sum(map(len, chomp.losing("3x30000"))),
    "openings": lambda: chomp.openings("4x2000"),
    "count": lambda: tromino.count("18x3000"),
    "search": lambda: tromino.tile("4000x4000", HOLES),
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_stops_long_work_that_has_released_the_lock(work):
    """Another thread sends the signals, and only the third stops the work.

    Work that kept the lock, or ignored signals, would end before it had seen more than one.
    """
    presses, done = itertools.count(1), threading.Event()

    def handle(*_):
        if next(presses) == 3:
            raise KeyboardInterrupt

    def press():
        while not done.wait(0.05):
            signal.raise_signal(signal.SIGINT)

    previous, presser = signal.signal(signal.SIGINT, handle), threading.Thread(target=press)
    presser.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_WORK[work]()
    finally:
        done.set()
        presser.join()
        signal.signal(signal.SIGINT, previous)
    assert chomp.ask("8x10").winning_bites == [(9, 4), (6, 5)]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it counts the threads in /proc")
def test_ctrl_c_ends_the_search_that_tells_walls_from_cells():
    """The pillars would keep the search busy for all of its steps, which take many seconds."""
    pillars = [
        "".join("." if row % 3 == column % 3 == 1 else "#" for column in range(223))
        for row in range(223)
    ]
    hall = ["#" * 222] * 3 + ["###" + "." * 216 + "###"] * 80 + ["#" * 222] * 3
    drawing = "\n".join([*pillars, "", *hall])
    threads = len(os.listdir("/proc/self/task"))
    timer = threading.Timer(1, signal.raise_signal, [signal.SIGINT])
    # A job that a shell starts in the background would otherwise ignore the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            tromino.tile(drawing)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    # A search that went on would use far more than this much of the processor's time.
    start = time.process_time()
    while len(os.listdir("/proc/self/task")) > threads:
        assert time.process_time() - start < 5
        time.sleep(0.01)


def test_two_threads_that_call_at_once_get_the_answers_of_one(tmp_path):
    chomp.solve("7x9", values=True).save(tmp_path / "table.chomp")
    table, start = chomp.load(tmp_path / "table.chomp"), threading.Barrier(2)

    def work(seed):
        generator, results = random.Random(seed), []
        for _ in range(100):
            rows = sorted(generator.choices(range(10), k=7), reverse=True)
            hole = generator.randint(1, 7), generator.randint(1, 7)
            results.append((chomp.ask(rows), table.ask(rows), tromino.count("7x7", [hole])))
        return results, list(chomp.losing("9x9")), chomp.openings("9x12")

    def work_together(seed):
        start.wait()
        return work(seed)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(work_together, [1, 2])) == [work(1), work(2)]
