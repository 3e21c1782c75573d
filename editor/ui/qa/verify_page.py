"""Proves the archive, or any folder of puzzles, and lists what is wrong."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.qa.verifying import FileFinding, Verification, verify
from editor.store.puzzles import slot_of
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, column, label, row
from editor.ui.widgets.dialogs import choose_folder
from editor.ui.widgets.table import Column, Table

_Row = tuple[bool, FileFinding]  # whether it is a fault, or only an advisory
_COLUMNS: list[Column[_Row]] = [
    Column(
        "Kind",
        100,
        lambda r: "✗ Fault" if r[0] else "! Advisory",
        lambda r: "danger" if r[0] else "warning",
    ),
    Column("File", 250, lambda r: r[1].file),
    Column("What is wrong", 100, lambda r: r[1].message),
]


class VerifyPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._folder: Path | None = None
        self.run = Button("&Prove the archive", lambda: self.prove(None), "primary")
        other = Button(
            "&Another folder…", lambda: choose_folder(self, "A folder of puzzles", self.prove)
        )
        self.summary, self.whole = label(role="muted", wrap=True), label(wrap=True)
        self.table = Table("Faults and advisories", _COLUMNS, lambda row: row)
        self.table.empty_text = (
            "Every approved file is proved again, against its lexicon and record."
        )
        self.table.picked.connect(self._show_whole)
        self.table.activated.connect(self._open)
        top = row(self.run, other, (self.summary, 1))
        self.setLayout(column(top, (self.table.in_card(), 1), self.whole, spacing=10))

    def prove(self, folder: Path | None) -> None:
        self._folder = folder
        self._controller.in_background(
            "Proving puzzles",
            lambda desk, task: verify(desk, folder, task.report, task.cancelled.is_set),
            self._show,
        )

    def _show(self, proof: Verification) -> None:
        self.summary.setText(proof.summary)
        self.table.empty_text = (
            "✓  Nothing is wrong." if proof.checked else "There is no puzzle to prove."
        )
        rows = [*((True, note) for note in proof.faults), *((False, n) for n in proof.advisories)]
        self.table.show_rows(rows, select_first=True)

    def _show_whole(self) -> None:
        self.whole.setText(self.table.current[1].message[:600] if self.table.current else "")

    def _open(self) -> None:
        slot = slot_of(self.table.current[1].file) if self.table.current else None
        if slot and self._folder is None:
            PuzzleDialog(self, self._controller, *slot).ask()
