import doctest
import inspect
import re
from pathlib import Path

from presolved import chomp, dwarves, tromino

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_every_example_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, PAGE.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert attempted > 10


def test_every_public_name_has_a_docstring():
    for module in chomp, dwarves, tromino:
        for name in module.__all__:
            item = getattr(module, name)
            members = vars(item) if inspect.isclass(item) else {}
            public = [member for key, member in members.items() if not key.startswith("_")]
            assert all(it.__doc__ for it in [module, item, *public]), name
