"""Pickles that earlier releases wrote still open."""

import pickle
from pathlib import Path

from presolved import chomp, tromino


def stored(name):
    return pickle.loads((Path(__file__).parent / "pickles" / f"0.4.0-{name}.pickle").read_bytes())


def test_answers():
    assert stored("answer") == chomp.ask([5, 4, 2])
    assert (stored("answer").plies, stored("answer").grundy) == (9, 3)
    assert stored("period").winning_bites == [(999_999_929, 2)]
    assert stored("period").period == (170, [72, 70])


def test_tables():
    answer = stored("table").ask("4x7")
    assert (answer.plies, answer.grundy) == (17, 19)
    assert stored("losing_table").ask("7x9").winning_bites == chomp.ask("7x9").winning_bites


def test_tilings():
    assert stored("tiling") == tromino.tile("4x5", [(1, 1), (4, 5)])
    assert stored("tiling").pieces == [
        ((1, 2), (2, 1), (2, 2)),
        ((1, 3), (1, 4), (2, 3)),
        ((1, 5), (2, 4), (2, 5)),
        ((3, 1), (4, 1), (4, 2)),
        ((3, 2), (3, 3), (4, 3)),
        ((3, 4), (3, 5), (4, 4)),
    ]
    assert stored("refusal").cells == [(1, 3)]
    assert stored("refusal")._repr_svg_().startswith("<svg")
