"""Instant, checked answers to Chomp, L-tromino tiling and the dwarves' hats.

Rows and columns count from 1. A bite is (column, row), and a cell is (row, column).
"""

from presolved import chomp, dwarves, tromino

__all__ = ["chomp", "dwarves", "tromino"]
