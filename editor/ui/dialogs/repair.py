"""Offers the repairs for the open board, each drawn with what it loses and gains."""

from PySide6.QtWidgets import QWidget

from editor.desk import repairing
from editor.desk.sitting import Sitting
from editor.desk.trial import trial_run
from editor.games.protocol import Repair
from editor.phrases import some_words
from editor.ui.controller import Controller
from editor.ui.dialogs.base import ActionDialog, Lines
from editor.ui.stage_frame import StageFrame
from editor.ui.table import Column, Table, muted
from editor.ui.widgets import column, row


def offer_repairs(parent: QWidget, controller: Controller) -> None:
    offers = controller.attempt(lambda sitting: repairing.offers(sitting.open_board))
    if offers:
        RepairDialog(parent, controller, offers).ask()
    elif offers is not None:
        controller.failed.emit(repairing.NOTHING)


class RepairDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, offers: list[Repair]) -> None:
        columns: list[Column[Repair]] = [
            Column("Change", 190, lambda offer: offer.summary, bold=True),
            Column("Loses", 64, lambda offer: str(len(offer.report["lost"]))),
            Column("Gains", 64, lambda offer: str(len(offer.report["gained"]))),
            Column(
                "Warnings left", 100, lambda o: ", ".join(o.report["remaining"]) or "none", muted
            ),
        ]
        self.table = Table("Repairs", columns, lambda offer: offer.summary)
        self.table.setFixedHeight(172)
        self.words, self.stage = Lines("The listed words lost and gained"), StageFrame()
        self.words.setMinimumSize(480, 130)
        self.stage.setMinimumSize(280, 280)
        body = row(self.stage, (column(self.table.in_card(), (self.words, 1)), 1), spacing=16)
        super().__init__(
            parent, controller, "Repair this board", (body, 1), accept="Make this change"
        )
        self.table.picked.connect(self._preview)
        self.table.activated.connect(self.accept)
        self.table.show_rows(offers, select_first=True)
        self.table.setFocus()

    def _preview(self) -> None:
        offer, sitting = self.table.current, self._controller.sitting
        self.accept_button.setEnabled(offer is not None)
        if offer and sitting:
            after = sitting.desk.assess(sitting.open_board.edited(offer.edit)[0])
            self.stage.show_puzzle(sitting.desk, after.review.mode, trial_run(after), offer.preview)
            lost, gained = (some_words(offer.report[key], 500) for key in ("lost", "gained"))
            self.words.show_lines(
                [f"Loses: {lost or 'nothing'}", "", f"Gains: {gained or 'nothing'}"]
            )

    def act(self, sitting: Sitting) -> str | None:
        return sitting.edit(self.table.current.edit) if self.table.current else None
