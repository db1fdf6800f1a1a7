import errno
import functools
import itertools
import json
import os
import pickle
import random
from pathlib import Path

import pytest

from presolved import chomp


def positions(seed, count, rows, columns):
    generator = random.Random(seed)
    return [
        sorted((generator.randint(0, columns) for _ in range(rows)), reverse=True)
        for _ in range(count)
    ]


def as_json(answer):
    def bite(pair):
        return pair and {"column": pair[0], "row": pair[1]}

    return {
        "position": list(answer.rows),
        "outcome": answer.outcome,
        "winning_moves": [bite(it) for it in answer.winning_bites],
        "best_move": bite(answer.best_bite),
        "plies": answer.plies,
        "grundy": answer.grundy,
    }


def ask_program(program, asked, *flags):
    text = "".join(" ".join(map(str, rows)) + "\n" for rows in asked)
    lines = program("chomp", "ask", "--batch", "-", *flags, text=text).splitlines()
    return [{key: it for key, it in json.loads(line).items() if key != "source"} for line in lines]


@pytest.mark.parametrize("values", [False, True])
def test_answers_equal_the_programs_in_any_order(program, values):
    sizes = [(1, 1), (2, 10**6), (3, 100), (100, 3), (6, 13), (13, 6), (4, 25), (8, 8)]
    asked = [rows for size in sizes for rows in positions(1, 60, *size)]
    mixed = asked + random.Random(2).sample(asked, len(asked))
    expected = ask_program(program, mixed, *["--values"] * values)
    assert [as_json(chomp.ask(rows, values=values)) for rows in mixed] == expected


def test_answers_without_values_equal_the_programs(program):
    asked = [[length + 1000 for length in rows] for rows in positions(3, 30, 3, 300)]
    answers = [chomp.ask(rows) for rows in asked]
    assert {answer.grundy for answer in answers} == {None}
    assert [as_json(answer) for answer in answers] == ask_program(program, asked)


def test_grundy_values_follow_from_the_rules():
    @functools.cache
    def grundy(rows):
        left = {
            grundy(rows[:row] + tuple(min(length, column) for length in rows[row:]))
            for row in range(len(rows))
            for column in range(row == 0, rows[row])
        }
        return next(value for value in itertools.count() if value not in left)

    for rows in itertools.combinations_with_replacement(range(6, -1, -1), 5):
        if rows[0] > 0:
            assert chomp.ask(rows).grundy == grundy(rows)


def test_rows_are_any_sequence_of_integers_or_text():
    numpy = pytest.importorskip("numpy")
    forms = [(3, 2, 1), range(3, 0, -1), iter([3, 2, 1]), "3 2 1", numpy.array([3, 2, 1], "uint8")]
    assert {chomp.ask(rows) for rows in forms} == {chomp.ask([3, 2, 1])}
    assert chomp.ask("4x7") == chomp.ask([numpy.int64(7)] * 4)
    with pytest.raises(TypeError):
        chomp.ask(numpy.array([3.0, 2.0]))


def test_an_answer_is_frozen_and_shows_itself(program, tmp_path):
    answer = chomp.ask("8x10")
    assert repr(chomp.ask([2, 2])) == (
        "Answer(rows=(2, 2), outcome='win', winning_bites=[(2, 2)], best_bite=(2, 2), "
        "plies=3, grundy=2)"
    )
    with pytest.raises(AttributeError):
        answer.grundy = 0
    said = program("chomp", "ask", "8x10", "--svg", tmp_path / "bar.svg")
    picture = (tmp_path / "bar.svg").read_text(encoding="utf-8")
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        copy = pickle.loads(pickle.dumps(answer, protocol))
        assert copy == answer != chomp.ask("8x9")
        assert said.endswith(f"\n{copy}\n")
        assert copy._repr_svg_() + "\n" == picture
    assert chomp.ask([1] * 100_000)._repr_svg_() is None


def test_a_period_is_data_and_is_pickled_too():
    answer = chomp.ask([10**18, 10**18, 120])
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy.period[0], sorted(copy.period[1])) == (170, [70, 72])
    assert (copy, str(copy)) == (answer, str(answer))
    assert chomp.ask("3x7").period is None


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ([2, 3], ValueError, r"row 2 \(3\) is longer than the row below it"),
        ([3, -1], ValueError, "length cannot be -1"),
        ([2**64], ValueError, "length cannot be 18446744073709551616"),
        ("0x3", ValueError, "at least one row"),
        ("", ValueError, "expected a size"),
        (range(10**12, 0, -1), ValueError, "at most 1000000 rows"),
        (itertools.repeat(1), ValueError, "at most 1000000 rows"),
        ([3.0], TypeError, "float"),
        (["3"], TypeError, "str"),
        (3, TypeError, "found int"),
        ({3, 2}, TypeError, "found set"),
        (b"4x3", TypeError, "found bytes"),
    ],
)
def test_bad_rows_are_refused(rows, error, message):
    with pytest.raises(error, match=message):
        chomp.ask(rows)


@pytest.mark.parametrize("call", [chomp.solve, chomp.losing])
def test_an_empty_bar_is_no_board(call):
    with pytest.raises(ValueError, match="the game is over"):
        call([0])


@pytest.mark.parametrize("values", [False, True])
def test_a_table_is_the_programs_file_and_gives_its_answers(program, tmp_path, values):
    ours, theirs = tmp_path / "ours.chomp", tmp_path / "theirs.chomp"
    table = chomp.solve("8x10", values=values)
    table.save(ours)
    program("chomp", "solve", "8x10", "--save", theirs, *["--values"] * values)
    assert ours.read_bytes() == theirs.read_bytes()

    # The program answers three rows from its built-in table.
    asked = [rows for rows in positions(4, 100, 8, 10) + positions(5, 100, 10, 8) if rows[3] > 3]
    expected = ask_program(program, asked, "--table", theirs)
    loaded = chomp.load(str(theirs))
    for source in table, loaded, *pickle.loads(pickle.dumps([table, loaded])):
        assert [as_json(source.ask(rows)) for rows in asked] == expected
        assert source.ask([0]).outcome == "over"
        assert (source.ask("8x10") == chomp.ask("8x10")) == values
        with pytest.raises(ValueError, match="does not fit"):
            source.ask("9x9")


def test_a_table_that_an_earlier_release_saved_opens():
    table = chomp.load(Path(__file__).parents[2] / "tests/saved/v1-7x9.chomp")
    assert table.ask("7x9").winning_bites == chomp.ask("7x9").winning_bites


@pytest.mark.skipif(os.name == "nt", reason="Windows may refuse to replace an open file")
def test_a_table_can_be_saved_over_its_own_file(tmp_path):
    path = tmp_path / "table.chomp"
    chomp.solve("7x9", values=True).save(path)
    path.chmod(0o640)
    whole = path.read_bytes()
    chomp.load(path).save(path)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (whole, 0o640)
    assert list(tmp_path.iterdir()) == [path]


def test_a_files_faults_are_refused(tmp_path):
    path, table = tmp_path / "table.chomp", chomp.solve("7x9", values=True)
    with pytest.raises(FileNotFoundError) as missing:
        chomp.load(path)
    assert (missing.value.errno, missing.value.filename) == (errno.ENOENT, str(path))
    for call in chomp.load, table.save:
        with pytest.raises(OSError):
            call(tmp_path)
    with pytest.raises(FileNotFoundError):
        table.save(tmp_path / "missing" / "table.chomp")

    table.save(path)
    whole = path.read_bytes()
    for content, message in [(b"3 2 1\n", "not a saved"), (whole[:-1024], "cut short")]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            chomp.load(path)

    path.write_bytes(whole[:-1024] + bytes(1024))
    old = tmp_path / "old"
    old.write_text("kept")
    with pytest.raises(ValueError, match="damaged"):
        chomp.load(path).save(old)
    assert old.read_text() == "kept"


@pytest.mark.parametrize("board", ["1x1", "3x300", "12x4", "9 7 4 0", "11x11"])
def test_losing_positions_equal_the_programs(program, board):
    lines = program("chomp", "losing", board).splitlines()
    assert list(chomp.losing(board)) == [tuple(map(int, line.split())) for line in lines]


def test_losing_positions_come_as_they_are_needed():
    losing = chomp.losing("3x100000")
    assert iter(losing) is losing
    assert next(losing) == (1, 0, 0)


def test_openings_equal_the_programs(program):
    lines = program("chomp", "openings", "10x14").splitlines()[1:]
    expected = [tuple(map(int, line.split(","))) for line in lines]
    assert chomp.openings("10x14") == chomp.openings("10x14", threads=1) == expected


def test_two_long_rows_are_answered_under_several_rows():
    outcomes = [chomp.ask([10**9 + lead, 10**9, 10, 10]).outcome for lead in (11, 12, 13)]
    assert outcomes == ["win", "loss", "win"]


def test_values_come_unasked_only_where_they_are_instant():
    assert chomp.ask("8x10").grundy == 51
    assert chomp.ask("12x12").grundy is None
    assert chomp.ask("12x12", values=True).grundy == 41
