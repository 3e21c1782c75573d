"""The list of boards that disagree with the producer's marks, and the buttons that fix them."""

import datetime as dt
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.kids import word_survey
from editor.messages.phrases import counted, short_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, column, label, row, styled
from editor.ui.widgets.table import Column, Table
from editor.words.verdict import Audience


class Concern(NamedTuple):
    """One problem with one board. It has either a `proposal_id` or an `occurrence`."""

    date: dt.date | None
    mode_label: str
    text: str
    proposal_id: str | None = None  # if the board is in the queue
    occurrence: PuzzleWord | None = None  # the offending word, if the board is approved


def _board_name(concern: Concern) -> str:
    day = short_day(concern.date) if concern.date else "Undated"
    return f"{day} {concern.mode_label}"


_COLUMNS: list[Column[Concern]] = [
    Column("Board", 150, _board_name),
    Column("What is wrong", 100, lambda concern: concern.text, lambda _: "warning"),
]


class Concerns(QFrame):
    def __init__(self, controller: Controller, replace_broken: Callable[[], None]) -> None:
        super().__init__()
        styled(self, "card")
        self._controller = controller
        self.table = Table("Boards that disagree with the marks", _COLUMNS, lambda concern: concern)
        self.table.picked.connect(self._enable_buttons)
        self.repair = Button("Repair…", self._repair, "flat")
        self.reopen = Button("Reopen", self._reopen, "flat")
        self.amend = Button("Amend…", self._amend, "flat")
        self.replace = Button("Repair or replace a&ll…", replace_broken)
        self._count = label(role="caption")
        buttons = row(
            self._count,
            STRETCH,
            self.repair,
            self.reopen,
            self.amend,
            self.replace,
            spacing=2,
            margins=(10, 4, 8, 4),
        )
        self.setLayout(column((self.table, 1), buttons, spacing=0, margins=(0, 0, 0, 4)))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def show_survey(self, survey: word_survey.Survey) -> None:
        mode_label = self._desk.catalog.label
        concerns = []
        for occurrence in word_survey.contradictions(self._desk):
            text = f"Approved with {occurrence.word.upper()} as {occurrence.verdict}"
            concerns.append(
                Concern(occurrence.date, mode_label(occurrence.mode), text, occurrence=occurrence)
            )
        for board in survey.boards:
            for warning in board.warnings:
                concerns.append(Concern(board.date, mode_label(board.mode), warning, board.id))
        if concerns[:1] != self.table.rows[:1]:
            # A new first row is probably due to the mark just made, so have it selected.
            self.table.clearSelection()
        self.table.show_rows(concerns, select_first=True)
        self._count.setText(f"{counted(len(concerns), 'problem')} to fix")
        self.replace.setEnabled(any(concern.proposal_id for concern in concerns))
        self.setVisible(bool(concerns))

    @property
    def _occurrence(self) -> PuzzleWord | None:
        """The selected row's word, if that row is about an approved board."""
        concern = self.table.current
        return concern.occurrence if concern else None

    def _enable_buttons(self) -> None:
        concern = self.table.current
        occurrence = self._occurrence
        may_reopen = occurrence is not None and not self._desk.may_be_live(occurrence.date)
        self.repair.setEnabled(may_reopen or bool(concern and concern.proposal_id))
        self.repair.setText("Reopen and repair…" if occurrence else "Repair…")
        self.reopen.setEnabled(may_reopen)
        self.amend.setEnabled(occurrence is not None)

    def _reopen(self) -> bool:
        """Sends the selected approved board back to the queue, and returns whether it did."""
        occurrence = self._occurrence
        if occurrence is None:
            return False
        return self._controller.run(
            lambda session: session.reopen(occurrence.date, occurrence.mode)
        )

    def _repair(self) -> None:
        """Offers repairs. An approved board is reopened first, since its letters are fixed."""
        concern = self.table.current
        if concern and concern.proposal_id:
            self._controller.open_board(concern.proposal_id)
        elif self._reopen():
            self._controller.navigated.emit("review", None)
        else:
            return
        self._controller.command_wanted.emit("repair")

    def _amend(self) -> None:
        occurrence = self._occurrence
        if occurrence is None:
            return
        word = occurrence.word
        verdict, _, why, *_ = self._desk.context.suggest(word, Audience.KIDS)
        reason = why[0].upper() + why[1:]
        AmendDialog(
            self, self._controller, occurrence.date, occurrence.mode, word, verdict, reason
        ).ask()
