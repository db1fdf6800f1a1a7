#!/usr/bin/env python3
"""A position wins if some bite leaves a losing one.

Go through the positions from small to large. One that is not marked yet has no such bite, so it
loses: mark every position that can be bitten down to it. Losing positions are rare, so this is
far quicker than trying every bite of every position.
"""

from itertools import product

data_sets = [tuple(map(int, input().split())) for _ in range(int(input()))]
LONGEST = max(bottom for _, bottom, _, _ in data_sets)
winning_bite: dict[tuple[int, ...], str] = {}


def mark_parents(losing: tuple[int, ...]) -> None:
    for row, kept in enumerate(losing):
        # The bite shortened this row to `kept`, and perhaps the rows above it that are as long.
        before = [range(length, length + 1) for length in losing]
        before[row] = range(kept + 1, LONGEST + 1)
        for above in range(row + 1, 3):
            if losing[above] == kept:
                before[above] = range(kept, LONGEST + 1)
        for parent in product(*before):
            if parent[0] >= parent[1] >= parent[2]:
                winning_bite[parent] = f"{kept + 1} {row + 1}"


for bottom in range(1, LONGEST + 1):
    for middle in range(bottom + 1):
        for top in range(middle + 1):
            if (bottom, middle, top) not in winning_bite:
                mark_parents((bottom, middle, top))

for label, *lengths in data_sets:
    bite = winning_bite.get(tuple(lengths))
    print(label, f"W {bite}" if bite else "L")
