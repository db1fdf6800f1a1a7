"""Measures the installed module, for docs/performance.md.

Work is measured in processor time, which a busy machine disturbs less, and arrays and Ctrl-C by
the clock.
"""

import contextlib
import os
import random
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy

from presolved import chomp, tromino

RUNS = 9


def positions(count: int, rows: int, columns: int) -> list[list[int]]:
    """Seeded, and uniform over the positions of a board."""
    generator = random.Random(1)
    paths = (sorted(generator.sample(range(rows + columns), rows)) for _ in range(count))
    return [[step - row for row, step in enumerate(path)][::-1] for path in paths]


def time_loop(asked: list[list[int]], values: bool) -> float:
    def loop() -> float:
        start = time.process_time()
        for rows in asked:
            _ = chomp.ask(rows, values=values).grundy
        return time.process_time() - start

    # A new thread has kept no board.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(loop).result()


def time_by_clock(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_import() -> float:
    code = "from time import process_time as now; t = now(); import presolved; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-I", "-c", code]))


def time_ctrl_c(work: Callable[[], object], delay: float) -> float:
    sent = []

    def press() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(delay, press).start()
    with contextlib.suppress(KeyboardInterrupt):
        work()
        sys.exit("The work ended before the signal came.")
    return time.perf_counter() - sent[0]


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(RUNS))


def main() -> None:
    lookups, solves = positions(100_000, 3, 100), positions(10_000, 6, 13)
    each = median(lambda: time_loop(lookups, values=False)) / len(lookups)
    print(f"a 3x100 lookup: {each * 1e6:.2f} µs")
    print(f"10,000 positions of 6x13: {median(lambda: time_loop(solves, values=True)):.3f} s")
    print(f"import presolved: {median(time_import) * 1e3:.1f} ms")
    bars, tops = [[n] * 3 for n in range(500, 2001)], [[10**9, 10**9, r] for r in range(1, 1001)]
    print(f"3x500 to 3x2000, rising: {median(lambda: time_loop(bars, values=False)):.3f} s")
    print(f"tops up to 1,000, rising: {median(lambda: time_loop(tops, values=False)):.3f} s")
    losing = time_by_clock(lambda: numpy.asarray(chomp.losing("4x1000")))
    print(f"the losing positions of 4x1000 as an array: {losing:.2f} s")
    arrays = time_by_clock(lambda: chomp.solve("3x300", values=True).arrays())
    print(f"the arrays of 3x300: {arrays:.2f} s")

    long_work: list[Callable[[], object]] = [
        lambda: chomp.ask("4x2000"),
        lambda: chomp.ask("15x15", values=True),
        lambda: chomp.solve("19x19"),
        lambda: sum(map(len, chomp.losing("3x30000"))),
        lambda: chomp.openings("3x100000"),
        lambda: tromino.count("21x300"),
    ]
    slowest = max(time_ctrl_c(work, delay) for work in long_work for delay in (0.21, 0.43, 0.85))
    print(f"the longest wait after Ctrl-C: {slowest:.2f} s")


if __name__ == "__main__":
    main()
