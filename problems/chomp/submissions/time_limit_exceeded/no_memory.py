#!/usr/bin/env python3
"""Searches the game without remembering any position."""


def winning_bite(rows: list[int]) -> str:
    for row, length in enumerate(rows):
        for kept in range(1 if row == 0 else 0, length):
            if not winning_bite(rows[:row] + [min(above, kept) for above in rows[row:]]):
                return f"W {kept + 1} {row + 1}"
    return ""


for _ in range(int(input())):
    label, *lengths = map(int, input().split())
    print(label, winning_bite(lengths) or "L")
