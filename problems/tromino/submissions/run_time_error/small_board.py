#!/usr/bin/env python3
"""Has room for 512 rows and columns, but counts them from 1."""

covered = [[False] * 512 for _ in range(512)]


def tile(top: int, left: int, side: int) -> None:
    half = side // 2
    quarters = [(top + down, left + right) for down in (0, half) for right in (0, half)]
    piece: list[int] = []
    for row, column in quarters:
        cells = [(row + down, column + right) for down in range(half) for right in range(half)]
        if not any(covered[cell[0]][cell[1]] for cell in cells):
            cell = (max(row, top + half - 1), max(column, left + half - 1))
            covered[cell[0]][cell[1]] = True
            piece += cell
    print(*piece)
    if half > 1:
        for row, column in quarters:
            tile(row, column, half)


order = int(input())
row, column = map(int, input().split())
cell = (row, column)
covered[cell[0]][cell[1]] = True
tile(1, 1, 2**order)
