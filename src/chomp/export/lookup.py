COLUMNS = 100

# A row holds at most one winning bite, and its column depends only on the other two rows.
# This gives that column, or 0, by row and then by a * (a + 1) / 2 + b for the other lengths
# a >= b. The bite can be played if the row reaches that far.
_PAIRS = (COLUMNS + 1) * (COLUMNS + 2) // 2
_TABLE = bytes.fromhex("""
{{DATA}}
""")


def lookup(bottom: int, middle: int, top: int) -> tuple[int, int, int]:
    """Look up the position with these row lengths, for the player to move.

    Return the column of the winning bite in rows 1, 2 and 3, with 0 for a row that has none.
    The position loses if all three are 0. Columns and rows count from 1 at the poisoned square.

    Raise ValueError unless the lengths are integers with 100 >= bottom >= middle >= top >= 0
    and bottom >= 1.
    """
    are_integers = all(hasattr(length, "__index__") for length in (bottom, middle, top))
    if not (are_integers and COLUMNS >= bottom >= middle >= top >= 0 and bottom >= 1):
        raise ValueError(f"{bottom!r}, {middle!r}, {top!r} is no position of 3x{COLUMNS} Chomp")

    def column(row: int, length: int, a: int, b: int) -> int:
        found = _TABLE[row * _PAIRS + a * (a + 1) // 2 + b]
        return found if found <= length else 0

    # A small NumPy integer would overflow in the index.
    p, q, r = int(bottom), int(middle), int(top)
    return column(0, p, q, r), column(1, q, p, r), column(2, r, p, q)
