import random

import pytest

from presolved import dwarves


@pytest.mark.parametrize("count", [1, 2, 30, 57, 64])
def test_a_game_is_the_programs_and_its_line_separates_the_colours(program, count):
    colours = random.Random(count).choices(["black", "white"], k=count)
    asked = []

    def colour(point):
        asked.append(point)
        return colours[len(asked) - 1]

    points, ((x1, y1), (x2, y2)) = dwarves.play(count, colour)
    assert points == asked
    lines = [f"{x} {y}" for x, y in points] + [f"{x1} {y1} {x2} {y2}"]
    assert program("dwarves", text=" ".join([str(count), *colours])).splitlines() == lines

    sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in points]
    assert 0 not in sides
    assert len({(side > 0) == (it == "black") for side, it in zip(sides, colours)}) == 1


@pytest.mark.parametrize(
    ("count", "colour", "error", "message"),
    [
        (88, lambda _: "black", ValueError, "from 1 to 87 points"),
        (-1, lambda _: "black", ValueError, "cannot be -1"),
        (3, lambda _: "red", ValueError, r"for \(0, 0\), found 'red'"),
        (3, lambda _: 0, TypeError, "found int"),
        (3, lambda _: 1 / 0, ZeroDivisionError, "division"),
        (3, "black", TypeError, "not callable"),
    ],
)
def test_a_bad_game_is_refused(count, colour, error, message):
    with pytest.raises(error, match=message):
        dwarves.play(count, colour)
