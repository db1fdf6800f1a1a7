import collections
import itertools
import pickle
import random
import types

import pytest

from presolved import tromino


def seeded_regions():
    generator = random.Random(1)
    for _ in range(40):
        rows, columns = generator.randint(2, 9), generator.randint(2, 9)
        cells = list(itertools.product(range(1, rows + 1), range(1, columns + 1)))
        holes = generator.sample(cells[:-1], len(cells) % 3 + generator.choice([0, 0, 3]) % rows)
        yield rows, columns, holes


@pytest.mark.parametrize(("rows", "columns", "holes"), list(seeded_regions()))
def test_every_form_of_a_region_gets_the_programs_answers(program, tmp_path, rows, columns, holes):
    size, svg = f"{rows}x{columns}", tmp_path / "picture.svg"
    grid = [[(row + 1, column + 1) for column in range(columns)] for row in range(rows)]
    cells = {cell for row in grid for cell in row} - set(holes)
    drawing = "\n".join("".join("o" if cell in cells else "." for cell in row) for row in grid)
    forms = [{"region": size, "holes": holes}, {"region": cells}, {"region": drawing, "marks": "o"}]

    arguments = [size, *(f"--hole={row},{column}" for row, column in holes)]
    count = int(program("tromino", "count", *arguments))
    said = program("tromino", "tile", *arguments, "--svg", svg, code=0 if count else 1)
    for form in forms:
        assert tromino.count(**form) == count
        try:
            result = pickle.loads(pickle.dumps(tromino.tile(**form)))
        except tromino.NoTiling as refusal:
            result = pickle.loads(pickle.dumps(refusal))
            assert said.endswith(f"cannot be tiled: {result.reason}\n")
        else:
            lines = [" ".join(str(it) for cell in piece for it in cell) for piece in result.pieces]
            assert lines == said.splitlines()
            assert sorted(cell for piece in result.pieces for cell in piece) == sorted(cells)
        assert result._repr_svg_() + "\n" == svg.read_text(encoding="utf-8")


def test_a_refusal_names_its_cells():
    with pytest.raises(tromino.NoTiling) as refusal:
        tromino.tile("#####\n#....")
    assert refusal.value.cells == [(1, 3)]
    assert str(refusal.value) == "no piece can cover the cell in row 1, column 3"


def test_a_count_is_exact_past_the_digits_that_python_will_parse():
    # Each 2x3 block has two tilings.
    assert tromino.count(("###." * 15_000 + "\n") * 2, marks="#") == 2**15_000


def test_a_mask_of_two_columns_is_not_read_as_cells():
    with pytest.raises(ValueError, match="^the cell 1,1 is given twice"):
        tromino.count([[1, 1]] * 3)


def test_a_tiling_is_frozen_and_comparable():
    tiling = tromino.tile("8x8", holes=[(3, 6)])
    assert repr(tiling) == "<Tiling of 8x8 by 21 pieces>"
    assert {tiling, pickle.loads(pickle.dumps(tiling))} == {tiling}
    assert tiling != tromino.tile("8x8", holes=[(3, 5)])
    for name in "pieces", "size", "other":
        with pytest.raises(AttributeError):
            setattr(tiling, name, None)


def test_a_vast_board_gives_any_one_piece_but_no_list(program):
    size = f"{2**40}x{2**40}"
    tiling = pickle.loads(pickle.dumps(tromino.tile(size, [(5, 7)])))
    piece = [it for cell in tiling.piece_at((10**9, 3)) for it in cell]
    said = program("tromino", "at", size, f"{10**9},3", "--hole", "5,7")
    assert piece == [int(word) for word in said.split()]
    assert tiling.piece_at((5, 7)) is None
    assert tiling._repr_svg_() is None
    with pytest.raises(MemoryError):
        _ = tiling.pieces


def test_cells_may_be_an_array():
    numpy = pytest.importorskip("numpy")
    cells = numpy.argwhere(numpy.ones((8, 8))) + 1
    assert tromino.count(cells, holes=cells[:1]) == 30355


@pytest.mark.parametrize(
    ("region", "holes", "error", "message"),
    [
        ("8", [], ValueError, "expected ROWSxCOLUMNS"),
        ("8x8", [(9, 1)], ValueError, "off the 8x8 board"),
        ("8x8", [(0, 1)], ValueError, "count from 1"),
        ("8x8", [(-1, 1)], ValueError, "a row cannot be -1"),
        ("8x8", [(1, 2, 3)], ValueError, "expected a cell"),
        ("8x8", (3, 6), TypeError, "expected a cell"),
        ("8x8", [{3, 6}], TypeError, "found set"),
        ("oo\no.", [], ValueError, "marks="),
        ("####\n#..#\n#.##", [], ValueError, "marks="),
        ([], [], ValueError, "no cell"),
        ([(1, 1), (2, 2)], [(1, 2)], ValueError, "not part of the region"),
        ([(1, 1), (2**63, 2**63)], [], ValueError, "past the limit"),
        (8, [], TypeError, "not iterable"),
    ],
)
@pytest.mark.parametrize("call", [tromino.tile, tromino.count])
def test_a_bad_region_is_refused(call, region, holes, error, message):
    with pytest.raises(error, match=message):
        call(region, holes)


@pytest.mark.parametrize("mapping", [dict, types.MappingProxyType, collections.UserDict])
def test_a_mapping_is_refused(mapping):
    cells = mapping({(row, column): row < 3 for row in (1, 2, 3) for column in (1, 2, 3)})
    for call in lambda: tromino.count(cells), lambda: tromino.tile("6x6", holes=cells):
        with pytest.raises(TypeError, match="no mapping"):
            call()


def test_a_notebook_shows_the_picture_of_a_refusal_that_was_raised():
    shell = pytest.importorskip("IPython").InteractiveShell.instance()
    capture = pytest.importorskip("IPython.utils.capture")
    with capture.capture_output() as shown:
        shell.run_cell("from presolved import tromino; tromino.tile('#####\\n#....')")
    assert [output.data["image/svg+xml"][:4] for output in shown.outputs] == ["<svg"]
    assert "no piece can cover the cell in row 1, column 3" in shown.stdout
