"""The program and the module save a file in the same safe way. Each case runs against both."""

import contextlib
import multiprocessing
import os
import resource
import signal
import struct
import time
from pathlib import Path

import pytest

from presolved import chomp

ACL = "system.posix_acl_access"
# The owner and user 4321 may read and write. The group may not, although the mask says rw.
PRIVATE_TO_TWO = struct.pack(
    "<I" + "HHi" * 5, 2, *(1, 6, -1), *(2, 6, 4321), *(4, 0, -1), *(16, 6, -1), *(32, 0, -1)
)


def by_module(board, path):
    chomp.solve(board, values=True).save(path)


def by_program(board, path):
    os.execvp("presolved", ["presolved", "chomp", "solve", board, "--values", "--save", path])


@pytest.fixture(params=[by_module, by_program])
def start(request, tmp_path, monkeypatch):
    """Starts a process that saves a table, in a folder that holds the file `old`."""
    monkeypatch.chdir(tmp_path)
    Path("old").write_text("precious")

    def start(path, board="4x7", prepare=lambda: None):
        def work():
            signal.signal(signal.SIGINT, signal.default_int_handler)
            prepare()
            request.param(board, path)

        process = multiprocessing.get_context("fork").Process(target=work)
        process.start()
        return process

    return start


@pytest.fixture
def save(start):
    """Saves a table, and says whether that succeeded."""

    def save(path, **options):
        process = start(path, **options)
        process.join()
        return process.exitcode == 0

    return save


def is_table(path):
    return chomp.load(path).ask("4x7").grundy == 19


def set_acl(path, name=ACL):
    try:
        os.setxattr(path, name, PRIVATE_TO_TWO)
    except OSError:
        pytest.skip("this file system has no access control lists")


def test_a_new_file(save):
    assert save("new", prepare=lambda: os.umask(0o027))
    assert is_table("new")
    assert (os.stat("new").st_mode & 0o777, sorted(os.listdir())) == (0o640, ["new", "old"])


def test_an_owner(save):
    # Only root can give a file away. For anyone else, the owner is their own.
    with contextlib.suppress(PermissionError):
        os.chown("old", 4321, 4322)
    os.chmod("old", 0o604)
    before = os.stat("old")
    assert save("old") and is_table("old")
    after = os.stat("old")
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, 0o100604)


def test_an_access_control_list(save):
    set_acl("old")
    assert save("old") and is_table("old")
    assert os.getxattr("old", ACL) == PRIVATE_TO_TWO


def test_no_access_control_list_is_gained_from_the_folder(save):
    set_acl(".", "system.posix_acl_default")
    assert save("old") and is_table("old")
    assert ACL not in os.listxattr("old")


def test_a_hard_link(save):
    os.link("old", "other")
    assert save("old") and is_table("other")
    assert os.path.samefile("old", "other")


@pytest.mark.parametrize("target", ["old", "absent"])
def test_a_link(save, target):
    os.symlink(target, "link")
    assert save("link") and is_table(target)
    assert os.readlink("link") == target


def test_standard_output(save):
    def append_to_old():
        os.dup2(os.open("old", os.O_WRONLY | os.O_APPEND), 1)

    assert save("/dev/stdout", prepare=append_to_old) and save("new")
    assert Path("old").read_bytes() == b"precious" + Path("new").read_bytes()


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_full_disk(save, is_linked):
    if is_linked:
        os.link("old", "other")
    assert not save("/dev/full")
    assert not save("old", prepare=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (Path("old").read_text(), len(os.listdir())) == ("precious", 1 + is_linked)


def is_writing(process):
    """Whether a process has a file in this folder open that is not `old`, and is not empty."""
    with contextlib.suppress(OSError):
        for file in Path(f"/proc/{process.pid}/fd").iterdir():
            path = Path(os.readlink(file))
            if path.parent == Path.cwd() and path.name != "old" and file.stat().st_size:
                return True
    return False


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal(start, stop, is_linked):
    if is_linked:
        os.link("old", "other")
    # A busy machine may hold this process back until the other has finished.
    for _ in range(20):
        process = start("old", board="3x400")
        while process.is_alive() and not is_writing(process):
            time.sleep(0.001)
        if process.is_alive():
            os.kill(process.pid, stop)
        process.join()
        assert len(os.listdir()) == 1 + is_linked
        if Path("old").read_bytes() != b"precious":
            chomp.load("old").save(os.devnull)
        if process.exitcode != 0:
            # Python makes an exception of SIGINT, which ends the worker with code 1.
            assert process.exitcode in (-stop, 1 if stop == signal.SIGINT else None)
            return
    pytest.fail("the signal never came while the file was being written")
