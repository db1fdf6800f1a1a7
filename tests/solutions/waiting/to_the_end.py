#!/usr/bin/env python3
"""Wins at dwarves, and then reads to the end of its input."""

import sys

points, left, right = int(input()), 0, 10**9
print(0, 1, flush=True)
left_colour = input()
for _ in range(points - 1):
    middle = (left + right) // 2
    print(middle, 1, flush=True)
    left, right = (middle, right) if input() == left_colour else (left, middle)
print(left, 0, right, 2, flush=True)
sys.stdin.read()
