import errno
import os
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest

from editor.store.lock import Lock


@pytest.fixture(params=["new file", "old file"])
def path(request, tmp_path):
    made = tmp_path / "tmp" / "lock"
    if request.param == "old file":
        made.parent.mkdir()
        made.touch()
    return made


def is_free(lock):
    def try_it():
        try:
            lock.acquire()
        except TimeoutError:
            return False
        lock.release()
        return True

    with ThreadPoolExecutor(1) as other_thread:
        return other_thread.submit(try_it).result()


@pytest.mark.parametrize("rival", ["the same lock", "another desk", "an earlier release"])
def test_it_keeps_others_out_until_its_last_release(path, rival):
    lock = Lock(path, 0)
    other = {
        "the same lock": lock,
        "another desk": Lock(path, 0),
        "an earlier release": filelock.FileLock(path, timeout=0),
    }[rival]
    lock.acquire()
    lock.acquire()
    lock.release()
    assert not is_free(other)
    lock.release()
    assert is_free(other)


def test_it_is_kept_out_by_an_earlier_release(path):
    with filelock.FileLock(path):
        assert not is_free(Lock(path, 0))
    assert is_free(Lock(path, 0))


def test_a_file_removed_while_it_is_being_locked_does_not_count(path, monkeypatch):
    def remove_then_lock(descriptor, real=filelock.lock_descriptor, **options):
        monkeypatch.undo()
        path.unlink()
        return real(descriptor, **options)

    monkeypatch.setattr(filelock, "lock_descriptor", remove_then_lock)
    lock = Lock(path, 0)
    lock.acquire()
    monkeypatch.undo()
    assert not is_free(Lock(path, 0))
    lock.release()


def test_a_drive_that_refuses_the_quick_way_is_still_locked(path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    monkeypatch.setattr(filelock, "lock_descriptor", refuse)
    lock = Lock(path, 0)
    lock.acquire()
    assert not is_free(Lock(path, 0))
    lock.release()
