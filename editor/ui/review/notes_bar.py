"""The line above a board's footer that shows other people's notes on it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from editor.messages.phrases import counted
from editor.store.formats import Note
from editor.ui.widgets.basic import Button, ElidedLabel, label, row, styled
from editor.ui.widgets.dialogs import show_report


class NotesBar(QFrame):
    """Shows the notes, the newest first, on one line so that the board keeps its room.

    A signed note is changed by its author, in the field below. An unsigned one has no author, so
    it gets a button that clears it.
    """

    def __init__(self, clear_unsigned: Callable[[], None]) -> None:
        super().__init__()
        styled(self, "banner")
        self._notes: list[str] = []
        self._count = label(role="caption")
        self.text = ElidedLabel()
        self.clear = Button("Clear unsigned note", clear_unsigned, "flat")
        self.read = Button("Read in full…", self._read_in_full, "flat")
        self.setLayout(
            row(self._count, (self.text, 1), self.clear, self.read, margins=(20, 2, 12, 2))
        )
        self.hide()

    def show_notes(self, notes: Sequence[Note]) -> None:
        self._notes = [
            str(note) if note.editor else f"{note} (unsigned)" for note in reversed(notes)
        ]
        self._count.setText(counted(len(notes), "note"))
        self.text.setText("   ·   ".join(self._notes))
        self.clear.setVisible(any(not note.editor for note in notes))
        self.setVisible(bool(notes))

    def _read_in_full(self) -> None:
        paragraphs = [f"{note}\n" for note in self._notes]
        show_report(self, "Notes on this board", "The newest is first.", paragraphs)
