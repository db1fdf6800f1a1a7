"""Prints what the exported module says of every position, as the CSV export's columns do."""

from itertools import product

import chomp

for wrong in [(3.0, 2, 1), ("3", 2, 1), (None, 0, 0), (float("nan"), 0, 0)]:
    try:
        print("took", wrong, chomp.lookup(*wrong))
    except ValueError:
        pass

for lengths in product(range(-1, chomp.COLUMNS + 3), repeat=3):
    try:
        columns = chomp.lookup(*lengths)
    except ValueError:
        continue
    print(*lengths, *(column or "" for column in columns), sep=",")
