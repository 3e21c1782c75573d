"""Offers the repairs for the open board, each drawn with what it loses and gains."""

from PySide6.QtWidgets import QWidget

from editor.desk.review import editing
from editor.desk.session import EditorSession
from editor.games.abilities import Repair
from editor.messages.phrases import some_words
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import column, row
from editor.ui.widgets.dialogs import Lines
from editor.ui.widgets.table import Column, Table, muted


def offer_repairs(parent: QWidget, controller: Controller) -> None:
    offers = controller.attempt(lambda session: editing.repairs(session.open_board))
    if offers:
        RepairDialog(parent, controller, offers).ask()
    elif offers is not None:
        controller.failed.emit(editing.NO_REPAIR)


class RepairDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, offers: list[Repair]) -> None:
        columns: list[Column[Repair]] = [
            Column("Change", 190, lambda offer: offer.summary, bold=True),
            Column("Loses", 64, lambda offer: str(len(offer.lost))),
            Column("Gains", 64, lambda offer: str(len(offer.gained))),
            Column("Warnings left", 100, lambda o: ", ".join(o.remaining) or "none", muted),
        ]
        self.table = Table("Repairs", columns, lambda offer: offer.summary)
        self.table.setFixedHeight(172)
        self.words, self.viewer = Lines("The listed words lost and gained"), PuzzleViewer()
        self.words.setMinimumSize(480, 130)
        self.viewer.setMinimumSize(280, 280)
        body = row(self.viewer, (column(self.table.in_card(), (self.words, 1)), 1), spacing=16)
        super().__init__(
            parent, controller, "Repair this board", (body, 1), accept="Make this change"
        )
        self.table.picked.connect(self._preview)
        self.table.activated.connect(self.accept)
        self.table.show_rows(offers, select_first=True)
        self.table.setFocus()

    def _preview(self) -> None:
        offer, session = self.table.current, self._controller.session
        self.accept_button.setEnabled(offer is not None)
        if offer and session:
            after = session.desk.assess(session.open_board.edited(offer.edit)[0])
            self.viewer.show_puzzle(session.desk, after.review.mode, after.preview(), offer.preview)
            lost, gained = some_words(offer.lost, 500), some_words(offer.gained, 500)
            self.words.show_lines(
                [f"Loses: {lost or 'nothing'}", "", f"Gains: {gained or 'nothing'}"]
            )

    def act(self, session: EditorSession) -> str | None:
        return session.edit(self.table.current.edit) if self.table.current else None
