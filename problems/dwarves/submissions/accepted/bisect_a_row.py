#!/usr/bin/env python3
"""Keep all points on one row, with the first colour on the left and the other on the right.

Name the middle of the gap between the two colours. Whichever colour it gets, half the gap stays.
The first point only fixes the left colour, so 30 points halve the gap 29 times, and 10^9 > 2^29.
"""


def colour_at(x: int) -> str:
    print(x, 1, flush=True)
    return input()


count = int(input())
left, right = 0, 10**9
left_colour = colour_at(left)
for _ in range(count - 1):
    middle = (left + right) // 2
    if colour_at(middle) == left_colour:
        left = middle
    else:
        right = middle

# The gap may hold no whole x. A slanted line crosses the row halfway between its ends.
print(left, 0, right, 2, flush=True)
