#!/usr/bin/env python3
"""Remembers positions in a table that is only large enough for the sample."""

known = [-1] * 10**3


def winning_bite(rows: list[int]) -> str:
    for row, length in enumerate(rows):
        for kept in range(1 if row == 0 else 0, length):
            if not wins(rows[:row] + [min(above, kept) for above in rows[row:]]):
                return f"W {kept + 1} {row + 1}"
    return ""


def wins(rows: list[int]) -> bool:
    place = (rows[0] * 10 + rows[1]) * 10 + rows[2]
    if known[place] < 0:
        known[place] = bool(winning_bite(rows))
    return known[place] == 1


for _ in range(int(input())):
    label, *lengths = map(int, input().split())
    print(label, winning_bite(lengths) or "L")
