#!/usr/bin/env python3
"""Cut the board into quarters. One has the hole.

A piece in the centre takes one cell from each of the other three. Now every quarter is a smaller
board that lacks one cell, so tile each in the same way. A board of one cell is all hole.
"""


def tile(top: int, left: int, side: int, hole: tuple[int, int]) -> None:
    if side == 1:
        return
    half = side // 2
    piece: list[int] = []
    for down in (0, 1):
        for right in (0, 1):
            row, column = top + down * half, left + right * half
            if row <= hole[0] < row + half and column <= hole[1] < column + half:
                tile(row, column, half, hole)
            else:
                by_the_centre = (top + half - 1 + down, left + half - 1 + right)
                piece += by_the_centre
                tile(row, column, half, by_the_centre)
    print(" ".join(map(str, piece)))


order = int(input())
hole_row, hole_column = map(int, input().split())
tile(1, 1, 2**order, (hole_row, hole_column))
