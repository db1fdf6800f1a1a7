"""What NumPy, pandas and `json` write gives the clean result or a refusal, and never another."""

import io
import json
import random
import subprocess

import pytest

from presolved import tromino

numpy = pytest.importorskip("numpy")
pandas = pytest.importorskip("pandas")


def savetxt(**options):
    def write(array):
        file = io.StringIO()
        numpy.savetxt(file, array, **options)
        return file.getvalue()

    return write


def frame(method, **options):
    return lambda array: getattr(pandas.DataFrame(array), method)(**options)


ALWAYS_READ = {
    "savetxt": savetxt(),
    "to_csv": frame("to_csv"),
    "savetxt with commas": savetxt(delimiter=","),
    "savetxt of integers": savetxt(fmt="%d"),
    "savetxt of padded floats": savetxt(fmt="%6.1f"),
    "print": str,
    "json": lambda array: json.dumps(array.tolist()),
    "indented json": lambda array: json.dumps(array.tolist(), indent=2),
}
READ_OR_REFUSED = {
    "savetxt of integers with commas": savetxt(fmt="%d", delimiter=","),
    "savetxt with a header": savetxt(fmt="%d", header="a 1"),
    "savetxt with zeros": savetxt(fmt="%03d"),
    "repr": repr,
    "to_csv without the index": frame("to_csv", index=False),
    "to_csv without the header": frame("to_csv", header=False),
    "to_csv without either": frame("to_csv", index=False, header=False),
    "to_csv with tabs": frame("to_csv", sep="\t"),
    "to_csv with decimal commas": frame("to_csv", sep=";", decimal=","),
    "print of a frame": frame("__str__"),
    "to_string without the index": frame("to_string", index=False),
    "to_markdown": frame("to_markdown"),
    "to_markdown without the index": frame("to_markdown", index=False),
    "to_json": frame("to_json"),
}
WRITERS = ALWAYS_READ | READ_OR_REFUSED


def region(*arguments, **options):
    """What tells two regions apart: their rectangles and their cells."""
    try:
        return tromino.tile(*arguments, **options)._decision
    except tromino.NoTiling as refusal:
        return refusal._decision


@pytest.mark.parametrize("writer", WRITERS)
def test_a_grid_is_the_clean_region_or_refused(writer):
    generator = numpy.random.default_rng(1)
    for _ in range(300):
        grid = generator.random(generator.integers(2, generator.choice([5, 14, 30]), 2)) < 0.8
        grid[-1, -1] = True
        clean = "\n".join("".join(".#"[cell] for cell in row) for row in grid.tolist())
        kind, cell = random.Random(clean).choice([(int, 1), (float, 1), (bool, 1), (int, 255)])
        text = WRITERS[writer]((grid * cell).astype(kind))
        try:
            read = region(text, marks=str(cell))
        except ValueError:
            assert writer in READ_OR_REFUSED, text
        else:
            assert read == region(clean, marks="#"), text


def named(names, method, **options):
    def write(array):
        # An empty upper row is a missing value, which makes pandas write its column as floats.
        table = pandas.DataFrame(array, columns=names, index=range(90, 90 + len(array)))
        return getattr(table.where(table > 0), method)(**options)

    return write


TABLES = {
    f"{method} of {names[0]}, {options}": named(names, method, **options)
    for names in (["row_1", "row_2", "row_3"], ["a", "b", "c"])
    for method in ("to_csv", "to_markdown", "to_string")
    for options in ({}, {"index": False})
}
# Without a header, nothing tells an index from a row that is as long.
BATCH_WRITERS = {**WRITERS, **TABLES}
del BATCH_WRITERS["to_csv without the header"]


@pytest.mark.parametrize("writer", BATCH_WRITERS)
def test_positions_get_the_clean_answers_or_a_refusal(writer):
    def positions(text):
        words = ["presolved", "chomp", "ask", "--batch", "-"]
        ran = subprocess.run(words, input=text, capture_output=True, encoding="utf-8", check=False)
        answers = map(json.loads, ran.stdout.splitlines())
        return ran.returncode, [list(filter(None, answer["position"])) for answer in answers]

    generator = numpy.random.default_rng(2)
    for count in 1, 2, 3, 20:
        array = numpy.sort(generator.integers(0, 9, (count, 3)))[:, ::-1] + [1, 0, 0]
        clean = [list(filter(None, rows)) for rows in array.tolist()]
        text = BATCH_WRITERS[writer](array)
        code, read = positions(text)
        assert (code, read) in [(0, clean), (2, clean[: len(read)])], text
        assert code == 0 or not writer.startswith("to_csv of row_1"), text
