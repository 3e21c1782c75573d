"""The window's edits reach the disk, or it says why not."""

import errno
import logging
import os
import threading

from editor.desk.core.desk import Desk
from editor.store.workspace import Workspace
from editor.system import cache
from tests.support import drop


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_save_is_shown_and_keeps_the_edit_for_another_try(ui, workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        ui.press("T")
        ui.wait_for_save("Failed")
        assert "No space left on device" in ui.window.save_banner.text.text()
        assert not ui.window.close()
        ui.click(ui.dialog.cancel_button)
    ui.click(ui.window.retry_save)
    ui.wait_for_save()
    assert not ui.window.save_banner.isVisible()
    assert Desk(workspace).review("star").draft.work.cap


def test_a_failed_save_is_not_shown_in_the_next_workspace(ui, tmp_path, monkeypatch):
    other = Workspace(tmp_path / "other")
    other.initialise()
    drop(other)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        ui.press("T")
        ui.wait_for_save("Failed")
        ui.window.workspaces.switch(other.root)
        ui.click(ui.dialog.accept_button)
    ui.wait(lambda: ui.controller.workspace.root == other.root and bool(ui.controller.session))
    assert ui.window.status.saved.text() == "✓ Saved"
    assert not ui.window.save_banner.isVisible()


def test_it_says_saved_only_once_the_move_is_on_disk(ui, workspace):
    with Workspace(workspace.root).locked():
        ui.press("2", "B", "B", "B")
        assert ui.window.status.saved.text() == "Saving…"
    ui.wait_for_save()
    assert len(Desk(workspace).review("star").draft.work.moves) == 3


def test_a_task_signals_its_progress_and_its_result_on_the_windows_thread(ui):
    seen = []
    may_end = threading.Event()

    def work(_desk, task):
        task.report("Counting", 1, 2)
        may_end.wait(60)
        return "result"

    def note(what="progress"):
        seen.append((what, threading.current_thread()))

    ui.controller.in_background("Starting", work, note)
    ui.controller.progress_changed.connect(note)
    ui.wait(lambda: bool(seen))
    assert ui.controller.task.progress == (1, 2)
    may_end.set()
    ui.wait(lambda: ui.controller.task is None)
    assert set(seen) == {(what, threading.main_thread()) for what in ("progress", "result")}


def test_verbose_log_lines_stay_out_of_the_status_bar(ui, caplog):
    caplog.set_level(logging.INFO, "editor")
    logging.getLogger("editor.store").info("Read the settings.")
    assert ui.window.status.message.text() == ""


def test_a_rebuilt_cache_is_reported_in_the_status_bar(ui, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path))
    (tmp_path / "probe").write_bytes(b"junk")
    cache.cached("probe", "key", lambda: b"made")
    assert "set aside and rebuilt: probe" in ui.window.status.message.text()
