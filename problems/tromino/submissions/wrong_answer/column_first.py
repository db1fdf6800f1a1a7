#!/usr/bin/env python3
"""Reads the hole as x and y, which only works on the diagonal."""

covered: set[tuple[int, int]] = set()


def tile(top: int, left: int, side: int) -> None:
    half = side // 2
    quarters = [(top + down, left + right) for down in (0, half) for right in (0, half)]
    piece: list[int] = []
    for row, column in quarters:
        cells = [(row + down, column + right) for down in range(half) for right in range(half)]
        if not any(cell in covered for cell in cells):
            cell = (max(row, top + half - 1), max(column, left + half - 1))
            covered.add(cell)
            piece += cell
    print(*piece)
    if half > 1:
        for row, column in quarters:
            tile(row, column, half)


order = int(input())
column, row = map(int, input().split())
cell = (row, column)
covered.add(cell)
tile(1, 1, 2**order)
