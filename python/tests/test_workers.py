"""What forked workers and threads share."""

import multiprocessing
import random
from concurrent.futures import ThreadPoolExecutor

from presolved import chomp

FORK = multiprocessing.get_context("fork")
inherited = {}


def look_up(rows):
    return inherited["table"].ask(rows).grundy


def test_forked_workers_share_a_loaded_table(tmp_path):
    # It is larger than the pages that a table keeps, so the workers go on reading the file.
    solved = chomp.solve("13x13", values=True)
    solved.save(tmp_path / "table.chomp")
    inherited["table"] = chomp.load(tmp_path / "table.chomp")
    generator = random.Random(1)
    positions = [sorted(generator.choices(range(1, 14), k=13))[::-1] for _ in range(100_000)]
    with FORK.Pool(4) as pool:
        assert pool.map(look_up, positions) == [solved.ask(rows).grundy for rows in positions]


def drain(_):
    try:
        return len(list(inherited.pop("iterator")))
    except RuntimeError as error:
        return str(error), len(list(chomp.losing("3x4")))


def test_an_iterator_refuses_to_run_in_a_forked_child():
    inherited["iterator"] = chomp.losing("3x300")
    with FORK.Pool(1) as pool:
        message, own = pool.apply_async(drain, [None]).get(timeout=120)
    assert "runs in the parent process" in message
    assert own == 7
    assert drain(None) == 15_799


def test_threads_take_turns_at_an_iterator():
    iterator = chomp.losing("3x1500")
    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(list, [iterator] * 4))
    assert sorted(rows for share in shares for rows in share) == sorted(chomp.losing("3x1500"))
