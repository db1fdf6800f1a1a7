"""The tests run against an installed wheel, and compare its module with its program."""

import subprocess

import pytest


@pytest.fixture(scope="session")
def program():
    """Runs `presolved`, and checks its exit code."""

    def run(*arguments, text="", code=0):
        words = ["presolved", *map(str, arguments)]
        ran = subprocess.run(words, input=text, capture_output=True, encoding="utf-8", check=False)
        assert ran.returncode == code, ran.stderr
        return ran.stdout if code == 0 else ran.stderr

    return run
