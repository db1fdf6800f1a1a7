"""Chomp, on any board.

Two players take turns biting a chocolate bar. A bite removes a square with every square above it
and to its right. The bottom-left square is poisoned, and whoever is left with it loses.

A position is its row lengths, bottom row first, or a size such as "4x7". A bite is (column, row),
counted from 1 at the poisoned square.
"""

from presolved._native import Answer, Table, ask, count_losing, load, losing, openings, solve

__all__ = ["Answer", "Table", "ask", "count_losing", "load", "losing", "openings", "solve"]
