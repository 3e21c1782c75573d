"""The workspace's lock, on drives that have locks and on those that have none."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest

from editor.desk.core.desk import Desk
from editor.messages.errors import Refused
from editor.store.lock import Lock
from editor.store.workspace import Workspace
from tests.support import approve, drop, puzzle_names

DIES_HOLDING = (
    "import filelock, os, sys; a = filelock.SoftFileLock(sys.argv[1]); a.acquire(); os._exit(0)"
)

pytestmark = pytest.mark.filterwarnings("ignore:flock not supported")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tmp" / "lock"


@pytest.fixture(params=["ENOTSUP", "ENOLCK", "ENOSYS"])
def no_locks(request, monkeypatch):
    def refuse(*_):
        number = getattr(errno, request.param)
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)


def refusal(lock):
    """What another thread is told when it asks for the lock, or None if it gets it."""

    def try_it():
        try:
            with lock.held():
                return None
        except Refused as error:
            return error

    with ThreadPoolExecutor(1) as other_thread:
        return other_thread.submit(try_it).result()


def keeps_others_out_until_its_last_release(path):
    lock = Lock(path, 0)
    others = lock, Lock(path, 0)
    with lock.held():
        with lock.held():
            pass
        during = [refusal(other).code for other in others]
    return (during, [refusal(other) for other in others]) == (["busy", "busy"], [None, None])


def test_it_keeps_out_other_threads_and_desks(path):
    assert keeps_others_out_until_its_last_release(path)


def test_it_keeps_others_out_on_a_drive_with_no_locks(path, no_locks):
    assert keeps_others_out_until_its_last_release(path)


def test_it_and_an_earlier_release_keep_each_other_out(path):
    with Lock(path, 0).held(), pytest.raises(filelock.Timeout):
        filelock.FileLock(path, timeout=0).acquire()
    with filelock.FileLock(path):
        assert refusal(Lock(path, 0)).code == "busy"


def test_a_board_is_approved_on_a_drive_with_no_locks(workspace, no_locks):
    drop(workspace)
    approve(Desk(Workspace(workspace.root)))
    assert puzzle_names(workspace) == ["2027-01-04-classic"]


def test_a_killed_holders_marker_keeps_nobody_out(path, no_locks):
    marker = path.with_suffix(".held")
    subprocess.run([sys.executable, "-c", DIES_HOLDING, marker], check=True)
    assert marker.exists()
    assert refusal(Lock(path, 10)) is None


@pytest.mark.parametrize("no_locks", ["ENOTSUP", "ENOLCK"], indirect=True)
def test_a_marker_in_the_way_is_named(path, no_locks):
    with Lock(path, 0).held():
        assert f"delete {path.with_suffix('.held')}" in refusal(Lock(path, 0)).message
