"""Verifies the archive, or any folder of puzzles, and lists what is wrong."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.desk.qa.verifying import FileFinding, Verification, verify
from editor.store.puzzles import slot_of
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, column, label, row
from editor.ui.widgets.dialogs import choose_folder
from editor.ui.widgets.table import Column, Table

_LONGEST_MESSAGE = 600  # characters shown under the table


class _Row(NamedTuple):
    is_fault: bool  # or else it is only an advisory
    finding: FileFinding


_COLUMNS: list[Column[_Row]] = [
    Column(
        "Kind",
        100,
        lambda entry: "✗ Fault" if entry.is_fault else "! Advisory",
        lambda entry: "danger" if entry.is_fault else "warning",
    ),
    Column("File", 250, lambda entry: entry.finding.file),
    Column("What is wrong", 100, lambda entry: entry.finding.message),
]


class VerifyPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._folder: Path | None = None
        self.run = Button("Ve&rify the archive", lambda: self.verify(None), "primary")
        other = Button(
            "&Another folder…",
            lambda: choose_folder(self, "Choose a folder of puzzles to verify", self.verify),
        )
        self.summary = label(role="muted", wrap=True)
        self.full_message = label(wrap=True)
        self.table = Table("Faults and advisories", _COLUMNS, lambda entry: entry)
        self.table.empty_text = (
            "Verify the archive to check every approved puzzle: that its words can be played, "
            "and that its file has not changed since it was approved."
        )
        self.table.picked.connect(self._show_full_message)
        self.table.activated.connect(self._open)
        top = row(self.run, other, (self.summary, 1))
        self.setLayout(column(top, (self.table.in_card(), 1), self.full_message, spacing=10))

    def verify(self, folder: Path | None) -> None:
        """Verifies a folder of puzzles in the background, or with None the approved folder."""
        self._folder = folder
        self._controller.in_background(
            "Verifying puzzles",
            lambda desk, task: verify(desk, folder, task.report, task.cancelled.is_set),
            self._show,
        )

    def _show(self, result: Verification) -> None:
        self.summary.setText(result.summary)
        self.table.empty_text = (
            "✓  Nothing is wrong." if result.checked else "There is no puzzle to verify."
        )
        faults = [_Row(True, finding) for finding in result.faults]
        advisories = [_Row(False, finding) for finding in result.advisories]
        self.table.show_rows(faults + advisories, select_first=True)

    def _show_full_message(self) -> None:
        entry = self.table.current
        self.full_message.setText(entry.finding.message[:_LONGEST_MESSAGE] if entry else "")

    def _open(self) -> None:
        """Opens the selected row's puzzle, if it is one of this workspace's."""
        entry = self.table.current
        slot = slot_of(entry.finding.file) if entry else None
        if slot and self._folder is None:
            PuzzleDialog(self, self._controller, *slot).ask()
