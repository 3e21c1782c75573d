"""The line above a board's footer that shows other people's notes on it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from editor.messages.phrases import counted
from editor.store.formats import Note
from editor.ui.widgets.basic import Button, ElidedLabel, label, row, styled
from editor.ui.widgets.dialogs import tell


class NotesBar(QFrame):
    """The notes, the newest first, on one line so that the board keeps its room."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "banner")
        self._notes: list[str] = []
        self._count, self.text = label(role="caption"), ElidedLabel()
        self.read = Button("Read in full…", self._read, "flat")
        self.setLayout(row(self._count, (self.text, 1), self.read, margins=(20, 2, 12, 2)))
        self.hide()

    def show_notes(self, notes: Sequence[Note]) -> None:
        self._notes = [str(note) for note in reversed(notes)]
        self._count.setText(counted(len(notes), "note"))
        self.text.setText("   ·   ".join(self._notes))
        self.setVisible(bool(notes))

    def _read(self) -> None:
        tell(self, "Notes on this board", "The newest is first.", [f"{n}\n" for n in self._notes])
