"""The boards that go against a producer's marks, and the buttons that put them right."""

import datetime as dt
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.kids import word_survey
from editor.messages.phrases import short_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.repair_dialog import offer_repairs
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, column, label, row, styled
from editor.ui.widgets.table import Column, Table
from editor.words.facts import KidsLabel
from editor.words.verdict import Verdict


class Concern(NamedTuple):
    date: dt.date | None
    mode: str
    label: str
    text: str
    proposal_id: str | None = None
    occurrence: PuzzleWord | None = None


class Concerns(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        styled(self, "card")
        self._controller = controller
        columns: list[Column[Concern]] = [
            Column(
                "Board", 150, lambda c: f"{short_day(c.date) if c.date else 'Undated'} {c.label}"
            ),
            Column("What is wrong", 100, lambda c: c.text, lambda c: "warning"),
        ]
        self.table = Table("Boards that go against the marks", columns, lambda concern: concern)
        self.table.picked.connect(self._enable_buttons)
        self.repair = Button("Repair…", self._repair, "flat")
        self.reopen = Button("Reopen", self._reopen, "flat")
        self.amend = Button("Amend…", self._amend, "flat")
        self._count = label(role="caption")
        buttons = row(
            self._count,
            STRETCH,
            self.repair,
            self.reopen,
            self.amend,
            spacing=2,
            margins=(10, 4, 4, 0),
        )
        self.setLayout(column((self.table, 1), buttons, spacing=0, margins=(0, 0, 0, 4)))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def show_survey(self, survey: word_survey.Survey) -> None:
        name = self._desk.catalog.label
        concerns = [
            Concern(
                c.date,
                c.mode,
                name(c.mode),
                f"Approved with {c.word.upper()} as {c.verdict}",
                None,
                c,
            )
            for c in word_survey.contradictions(self._desk)
        ]
        concerns += [
            Concern(board.date, board.mode, name(board.mode), warning, board.id)
            for board in survey.boards
            for warning in board.warnings
        ]
        if concerns[:1] != self.table.rows[:1]:
            self.table.clearSelection()  # What a mark has just turned up comes first.
        self.table.show_rows(concerns, select_first=True)
        self._count.setText(f"{len(concerns)} to put right")
        self.setVisible(bool(concerns))

    def _enable_buttons(self) -> None:
        concern = self.table.current
        occurrence = concern.occurrence if concern else None
        may_reopen = occurrence is not None and not self._desk.may_be_live(occurrence.date)
        self.repair.setEnabled(may_reopen or bool(concern and concern.proposal_id))
        self.repair.setText("Reopen and repair…" if occurrence else "Repair…")
        self.reopen.setEnabled(may_reopen)
        self.amend.setEnabled(occurrence is not None)

    def _reopen(self) -> bool:
        occurrence = self.table.current and self.table.current.occurrence
        return bool(occurrence) and self._controller.run(
            lambda session: session.reopen(occurrence.date, occurrence.mode) if occurrence else None
        )

    def _repair(self) -> None:
        """Offers repairs, after reopening an approved board: shipped letters never change."""
        concern = self.table.current
        if concern and concern.proposal_id:
            self._controller.open_board(concern.proposal_id)
        elif self._reopen():
            self._controller.navigated.emit("review", None)
        else:
            return
        offer_repairs(self.window(), self._controller)

    def _amend(self) -> None:
        if occurrence := self.table.current and self.table.current.occurrence:
            is_out = (
                self._desk.context.vocabulary.facts(occurrence.word).kids is KidsLabel.UNSUITABLE
            )
            to, reason = (Verdict.DISCARD, "unsuitable") if is_out else (Verdict.BONUS, "too hard")
            slot = occurrence.date, occurrence.mode
            AmendDialog(
                self, self._controller, *slot, occurrence.word, to, f"Marked {reason} for Kids"
            ).ask()
