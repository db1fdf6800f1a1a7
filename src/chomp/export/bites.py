"""Perfect play in Chomp, from `presolved chomp export --format python`.

SPDX-License-Identifier: MIT OR Apache-2.0
"""

from __future__ import annotations

# The first line is the board's rows. Each other line is a losing position: its rows, the number
# of bites to the end of the game, and the column and row of its longest defence.
_NUMBERS = """
{{DATA}}
"""
BOARD, *_LINES = (tuple(map(int, line.split())) for line in _NUMBERS.strip().splitlines())
_LOSING = {line[:-3]: line[-3:] for line in _LINES}


def winning_bites(rows: list[int] | tuple[int, ...]) -> list[tuple[int, int]]:
    """Return each winning bite as (column, row), by rising row. A losing position has none.

    `rows` lists the lengths, bottom first, and may leave out empty rows. Columns and rows count
    from 1 at the poisoned square. Raise ValueError unless it is a position that fits in BOARD.
    """
    return [bite for _, bite in _wins(_checked(rows))]


def best_bite(rows: list[int] | tuple[int, ...]) -> tuple[int, int] | None:
    """Return the quickest win or the longest defence, or None if only the poisoned square is left.

    It takes what `winning_bites` takes.
    """
    position = _checked(rows)
    if position not in _LOSING:
        return min(_wins(position), key=lambda win: win[0])[1]
    _, column, row = _LOSING[position]
    return (column, row) if row else None


def _wins(position: tuple[int, ...]) -> list[tuple[int, tuple[int, int]]]:
    """Return each winning bite, after the number of bites that follow it."""
    wins = []
    for row, length in enumerate(position):
        for kept in range(length):
            left = position[:row] + tuple(min(above, kept) for above in position[row:])
            if left in _LOSING:
                wins.append((_LOSING[left][0], (kept + 1, row + 1)))
    return wins


def _checked(rows: list[int] | tuple[int, ...]) -> tuple[int, ...]:
    if all(hasattr(length, "__index__") for length in rows):
        position = (*map(int, rows), *[0] * len(BOARD))
        limits = (*BOARD, *[0] * len(rows))
        fits = all(0 <= length <= limits[row] for row, length in enumerate(position))
        if fits and position[0] > 0 and list(position) == sorted(position, reverse=True):
            return position[: len(BOARD)]
    raise ValueError(f"{rows!r} is no position that fits in {BOARD}")
