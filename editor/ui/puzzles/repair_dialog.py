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
from editor.ui.widgets.dialogs import ReportBox
from editor.ui.widgets.table import Column, Table, muted

_MOST_WORDS_NAMED = 500


def offer_repairs(parent: QWidget, controller: Controller) -> None:
    """Opens the dialog, or says that the open board has no repair."""
    offers = controller.attempt(lambda session: editing.repairs(session.open_board))
    if offers:
        RepairDialog(parent, controller, offers).ask()
    elif offers is not None:  # None means that the search failed, and has already said why.
        controller.failed.emit(editing.NO_REPAIR)


class RepairDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, offers: list[Repair]) -> None:
        columns: list[Column[Repair]] = [
            Column("Change", 190, lambda offer: offer.summary, bold=True),
            Column("Words lost", 88, lambda offer: str(len(offer.lost))),
            Column("Words gained", 104, lambda offer: str(len(offer.gained))),
            Column("Warnings left", 100, lambda offer: str(len(offer.remaining)), muted),
        ]
        self.table = Table("Repairs", columns, lambda offer: offer.summary)
        self.table.setFixedHeight(172)
        self.words = ReportBox("What this change does")
        self.viewer = PuzzleViewer()
        self.words.setMinimumSize(510, 130)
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
        offer = self.table.current
        session = self._controller.session
        self.accept_button.setEnabled(offer is not None)
        if offer is None or session is None:
            return
        review, _ = session.open_board.edited(offer.edit)
        repaired = session.desk.assess(review)
        self.viewer.show_puzzle(session.desk, review.mode, repaired.preview(), offer.preview)
        lost = some_words(offer.lost, _MOST_WORDS_NAMED) or "none"
        gained = some_words(offer.gained, _MOST_WORDS_NAMED) or "none"
        lines = [f"Listed words lost: {lost}", "", f"Listed words gained: {gained}"]
        for check in repaired.checks:
            if check.code in offer.remaining:
                lines += ["", f"Warning left: {check.message}"]
        self.words.show_lines(lines)

    def act(self, session: EditorSession) -> str | None:
        return session.edit(self.table.current.edit) if self.table.current else None
