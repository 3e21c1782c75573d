"""The window's edits reach the disk, or it says why not."""

import errno
import os

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.store import files
from editor.store.workspace import Workspace
from tests.support import eventually


def test_a_failed_save_is_shown_and_keeps_the_edit_for_another_try(ui, workspace, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ui.desk.writer.scribe.dismiss()  # The disk is full for this process only.
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        ui.press("T")
        ui.wait_for_save("Failed")
        assert "No space left on device" in ui.window.save_banner.text.text()
        assert not ui.window.close()
        ui.click(ui.dialog.cancel_button)
    ui.click(ui.window.retry_save)
    ui.wait_for_save()
    assert not ui.window.save_banner.isVisible()
    assert Desk(workspace).review("star").draft.work["cap"]


def test_the_scribe_saves_the_windows_moves_and_leaves_with_it(ui, workspace, monkeypatch):
    scribe = ui.desk.writer.scribe
    ui.wait(lambda: scribe.process and scribe.is_ready())
    process = scribe.process
    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", lambda *_: 1 / 0)
        ui.press("2", "B", "B", "B")
        ui.wait_for_save()
    assert len(Desk(workspace).review("star").draft.work["moves"]) == 3
    assert ui.window.close()
    assert process.poll() is not None


def test_a_save_that_had_to_wait_is_not_held_up_by_keys_that_never_pause(ui, workspace):
    scribe = ui.desk.writer.scribe
    ui.wait(lambda: scribe.process and scribe.is_ready())
    with Workspace(workspace.root).locked():
        ui.controller.run(lambda session: session.set_note("keep me"))
        eventually(scribe.has_answered)

    def is_saved_after_another_key():
        ui.controller.run(EditorSession.skip)  # No timer can run in between.
        return Desk(workspace).review("star").draft.note == "keep me"

    eventually(is_saved_after_another_key)
