#!/usr/bin/env python3
"""Assumes that the first hat is black."""

count = int(input())
left, right = 0, 10**9
print(0, 1, flush=True)
input()
for _ in range(1, count):
    middle = (left + right) // 2
    print(middle, 1, flush=True)
    left, right = (middle, right) if input() == "black" else (left, middle)
print(left, 0, right, 2, flush=True)
