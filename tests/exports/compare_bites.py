"""Compares the exported module with the JSON export of its board, on every position."""

import json
import sys

import chomp


def pair(bite):
    return bite and (bite["column"], bite["row"])


for known in json.load(sys.stdin)["positions"]:
    rows = [length for length in known["position"] if length]
    assert chomp.winning_bites(rows) == [pair(bite) for bite in known["winning_moves"]], rows
    assert chomp.best_bite(known["position"]) == pair(known["best_move"]), rows

for wrong in [[], [0], [1, 2], [2.0], [2, -1], [chomp.BOARD[0] + 1], [*chomp.BOARD, 1]]:
    try:
        sys.exit(f"took {wrong}: {chomp.best_bite(wrong)}")
    except ValueError:
        pass
