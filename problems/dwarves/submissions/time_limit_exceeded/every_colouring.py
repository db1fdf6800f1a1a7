#!/usr/bin/env python3
"""Looks at every colouring before it starts, to learn how wide a row it needs."""

count = int(input())
changes = max(bin(hats ^ hats >> 1).count("1") for hats in range(2**count))
left, right = 0, min(2**changes, 10**9)
print(0, 1, flush=True)
first = input()
for _ in range(1, count):
    middle = (left + right) // 2
    print(middle, 1, flush=True)
    left, right = (middle, right) if input() == first else (left, middle)
print(left, 0, right, 2, flush=True)
