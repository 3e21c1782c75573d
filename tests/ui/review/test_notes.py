from PySide6.QtCore import Qt

from editor.desk.core.desk import Desk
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
    ui.click(ui.review.notes.read)
    assert ui.dialog.windowTitle() == "Notes on this board"
