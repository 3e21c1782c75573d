"""The boards that go against a producer's marks, each with its way out."""

import datetime as dt
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from editor.desk import kids
from editor.desk.archive import Carrier
from editor.desk.desk import Desk
from editor.phrases import short_day
from editor.ui.controller import Controller
from editor.ui.dialogs.amend import AmendDialog
from editor.ui.dialogs.repair import offer_repairs
from editor.ui.table import Column, Table
from editor.ui.widgets import STRETCH, Button, column, label, row, styled
from editor.words.facts import KidsLabel
from editor.words.verdict import Verdict


class Concern(NamedTuple):
    date: dt.date | None
    mode: str
    label: str
    text: str
    proposal_id: str | None = None
    carrier: Carrier | None = None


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
        self.table.picked.connect(self._offer)
        self.repair = Button("Repair…", self._repair, "flat")
        self.reopen = Button("Reopen", self._reopen, "flat")
        self.amend = Button("Amend…", self._amend, "flat")
        self._count = label(role="caption")
        ways = row(
            self._count,
            STRETCH,
            self.repair,
            self.reopen,
            self.amend,
            spacing=2,
            margins=(10, 4, 4, 0),
        )
        self.setLayout(column((self.table, 1), ways, spacing=0, margins=(1, 1, 1, 4)))

    @property
    def _desk(self) -> Desk:
        assert self._controller.sitting is not None
        return self._controller.sitting.desk

    def show_survey(self, survey: kids.Survey) -> None:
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
            for c in kids.contradictions(self._desk)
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

    def _offer(self) -> None:
        concern = self.table.current
        carrier = concern.carrier if concern else None
        may_reopen = carrier is not None and not self._desk.may_be_live(carrier.date)
        self.repair.setEnabled(may_reopen or bool(concern and concern.proposal_id))
        self.repair.setText("Reopen and repair…" if carrier else "Repair…")
        self.reopen.setEnabled(may_reopen)
        self.amend.setEnabled(carrier is not None)

    def _reopen(self) -> bool:
        carrier = self.table.current and self.table.current.carrier
        return bool(carrier) and self._controller.run(
            lambda sitting: sitting.reopen(carrier.date, carrier.mode) if carrier else None
        )

    def _repair(self) -> None:
        """An approved board is reopened first, since a shipped puzzle's letters never change."""
        concern = self.table.current
        if concern and concern.proposal_id:
            self._controller.open_board(concern.proposal_id)
        elif self._reopen():
            self._controller.went.emit("review", None)
        else:
            return
        offer_repairs(self.window(), self._controller)

    def _amend(self) -> None:
        if carrier := self.table.current and self.table.current.carrier:
            is_out = self._desk.context.vocabulary.facts(carrier.word).kids is KidsLabel.UNSUITABLE
            to, reason = (Verdict.DISCARD, "unsuitable") if is_out else (Verdict.BONUS, "too hard")
            slot = carrier.date, carrier.mode
            AmendDialog(
                self, self._controller, *slot, carrier.word, to, f"Marked {reason} for Kids"
            ).ask()
