"""Whole results as NumPy arrays, against the program's listings and exports."""

import io

import pytest

from presolved import chomp

numpy = pytest.importorskip("numpy")
pandas = pytest.importorskip("pandas")

BOARDS = [[30] * 3, [9] * 5, [3] * 12, [11, 8, 8, 3, 1], [4, 4, 3, 2, 2, 2, 1, 1], [6], [1]]


@pytest.mark.parametrize("board", BOARDS)
def test_the_losing_positions_are_those_that_the_program_lists(program, board):
    listed = [line.split() for line in program("chomp", "losing", *board).splitlines()]
    expected = [[int(it) for it in rows] + [0] * (len(board) - len(rows)) for rows in listed]
    array = numpy.asarray(chomp.losing(board))
    assert array.dtype == numpy.int64
    assert array.tolist() == expected
    assert chomp.count_losing(board) == len(expected)


@pytest.mark.parametrize("board", BOARDS)
def test_a_tables_arrays_are_the_columns_of_the_export(program, board):
    text = program("chomp", "export", "--format", "csv", "--board", " ".join(map(str, board)))
    expected = pandas.read_csv(io.StringIO(text)).drop(columns="outcome").fillna(0).astype("int64")
    frame = pandas.DataFrame(chomp.solve(board, values=True).arrays())
    pandas.testing.assert_frame_equal(frame, expected)


def test_arrays_need_a_table_with_values():
    with pytest.raises(ValueError, match="values"):
        chomp.solve("5x9").arrays()


def test_an_array_keeps_to_the_memory_limit():
    with pytest.raises(MemoryError):
        numpy.asarray(chomp.losing("3x5000", memory_limit=20_000_000))
