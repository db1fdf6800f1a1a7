#!/usr/bin/env python3
"""Has room for 30 points, but counts them from 1."""

count = int(input())
left, right = 0, 10**9
named = [0] * 30
print(0, 1, flush=True)
first = input()
for turn in range(1, count):
    middle = (left + right) // 2
    print(middle, 1, flush=True)
    left, right = (middle, right) if input() == first else (left, middle)
    named[turn + 1] = middle
print(left, 0, right, 2, flush=True)
