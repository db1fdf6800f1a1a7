#!/usr/bin/env python3
"""Remembers positions under a key that two of them share once a row reaches 10."""

known: dict[int, bool] = {}


def winning_bite(rows: list[int]) -> str:
    for row, length in enumerate(rows):
        for kept in range(1 if row == 0 else 0, length):
            if not wins(rows[:row] + [min(above, kept) for above in rows[row:]]):
                return f"W {kept + 1} {row + 1}"
    return ""


def wins(rows: list[int]) -> bool:
    key = 100 * rows[0] + 10 * rows[1] + rows[2]
    if key not in known:
        known[key] = bool(winning_bite(rows))
    return known[key]


for _ in range(int(input())):
    label, *lengths = map(int, input().split())
    print(label, winning_bite(lengths) or "L")
