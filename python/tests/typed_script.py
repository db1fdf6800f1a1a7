"""A user's script, for `mypy --strict`. An ignore that is not needed fails that check."""

from pathlib import Path
from typing import Literal, Optional

import numpy
from typing_extensions import assert_type

from presolved import chomp, dwarves, tromino

Pair = tuple[int, int]

answer = chomp.ask([97, 64, 35], values=True, memory_limit=10**9, threads=2)
assert_type(answer.outcome, Literal["win", "loss", "over"])
assert_type(answer.winning_bites, list[Pair])
assert_type(answer.grundy, Optional[int])
assert_type(chomp.ask(numpy.array([3, 2], dtype=numpy.int64)), chomp.Answer)

chomp.solve("6x13").save(Path("table.chomp"))
assert_type(chomp.load("table.chomp").ask(next(chomp.losing("3x9"))), chomp.Answer)
assert_type(chomp.openings("4x4"), list[tuple[int, int, int, int]])

try:
    assert_type(tromino.tile("8x8", holes=[(3, 6)]).pieces, list[tuple[Pair, Pair, Pair]])
except tromino.NoTiling as refusal:
    assert_type((refusal.reason, refusal.cells), tuple[str, list[Pair]])
assert_type(tromino.count({(1, 1), (1, 2), (2, 1)}), int)

points, line = dwarves.play(30, lambda point: "black" if point[0] % 2 else "white")
assert_type(line, tuple[Pair, Pair])


def mistakes() -> None:
    chomp.ask([1.5])  # type: ignore[list-item]
    tromino.tile("8x8", holes=[3, 6])  # type: ignore[list-item]
    answer.grundy = 0  # type: ignore[misc]
