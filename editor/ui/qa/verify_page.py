"""Verifies the archive, or any folder of puzzles, and lists what is wrong."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from editor.desk.qa import omissions
from editor.desk.qa.omissions import Omission
from editor.desk.qa.verifying import FileFinding, Verification, verify
from editor.store.puzzles import slot_of
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.qa.omissions_dialog import OmissionsDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, column, label, row
from editor.ui.widgets.dialogs import choose_folder
from editor.ui.widgets.table import Column, Table

_LONGEST_MESSAGE = 600  # characters shown under the table


class _Row(NamedTuple):
    kind: str
    tone: str
    finding: FileFinding


_COLUMNS: list[Column[_Row]] = [
    Column("Kind", 130, lambda entry: entry.kind, lambda entry: entry.tone),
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
        self._missing: list[Omission] = []
        self.missing = Button("M&issing words…", self._deal_with_missing_words)
        self.missing.hide()
        self.summary = label(role="muted", wrap=True)
        self.full_message = label(wrap=True)
        self.table = Table("Faults and advisories", _COLUMNS, lambda entry: entry)
        self.table.empty_text = (
            "Verify the archive to check every approved puzzle: that its words can be played, "
            "and that its file has not changed since it was approved."
        )
        self.table.picked.connect(self._show_full_message)
        self.table.activated.connect(self._open)
        top = row(self.run, other, self.missing, (self.summary, 1))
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
        rows = [_Row("✗ Fault", "danger", finding) for finding in result.other_faults]
        rows += [_Row("! Advisory", "warning", finding) for finding in result.advisories]
        rows += [_Row("✗ Lacks words", "danger", finding) for finding in result.omissions]
        self.table.show_rows(rows, select_first=True)
        self._missing = omissions.found_by(result) if self._folder is None else []
        self.missing.setVisible(bool(self._missing))

    def _deal_with_missing_words(self) -> None:
        OmissionsDialog(self, self._controller, self._missing).ask(lambda: self.verify(None))

    def _show_full_message(self) -> None:
        entry = self.table.current
        self.full_message.setText(entry.finding.message[:_LONGEST_MESSAGE] if entry else "")

    def _open(self) -> None:
        """Opens the selected row's puzzle, if it is one of this workspace's."""
        entry = self.table.current
        slot = slot_of(entry.finding.file) if entry else None
        if slot and self._folder is None:
            PuzzleDialog(self, self._controller, *slot).ask()
