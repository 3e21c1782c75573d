"""Notes on a board, in the real window."""

import json

from PySide6.QtCore import Qt

from editor.desk.core.desk import Desk
from editor.store.drafts import draft_file
from tests.support import queued


def test_a_held_board_carries_each_persons_note_and_the_queue_says_so(launch, workspace, clock):
    pat = Desk(workspace, "pat", now=clock)
    pat.keep(queued(pat).noted("Is <b>TARN</b> fair? " * 40, "pat", clock()))
    pat.writer.wait()
    ui = launch(workspace, now=clock)
    ui.window.resize(1280, 720)
    assert ui.review.note.text() == ""
    assert ui.review.notes.text.text().startswith("Is <b>TARN</b> fair?")
    ui.press("N")
    ui.type("Yes.")
    ui.press("Return", "H")
    ui.wait_for_save()
    draft = Desk(workspace).review("star").draft
    assert ([note.editor for note in draft.notes], draft.held) == (["pat", "ada"], True)
    row = ui.review.queue.list.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole)
    assert "Note: Yes. (ada, 1 Dec)" in row
    assert ui.window.size().toTuple() == (1280, 720)
    assert not ui.review.notes.clear.isVisible()
    ui.click(ui.review.notes.read)
    assert ui.dialog.windowTitle() == "Notes on this board"


def test_an_unsigned_note_can_be_cleared_and_undo_brings_it_back(launch, workspace, clock):
    review = queued(Desk(workspace)).noted("Fine by me.", "pat", clock())
    stored = json.loads(review.draft_file.encode()) | {"note": "Ask about DOPE"}
    workspace.replace(draft_file(workspace, review.proposal.file), json.dumps(stored).encode())
    ui = launch(workspace, now=clock)
    bar = ui.review.notes

    def saved_notes():
        ui.wait_for_save()
        return [note.text for note in Desk(workspace).review("star").draft.notes]

    assert bar.text.text().endswith("Ask about DOPE (unsigned)")
    ui.click(bar.clear)
    assert saved_notes() == ["Fine by me."]
    assert (bar.isVisible(), bar.clear.isVisible()) == (True, False)
    ui.press("Ctrl+Z")
    assert saved_notes() == ["Ask about DOPE", "Fine by me."]
    assert bar.clear.isVisible()
