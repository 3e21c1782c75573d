"""Asks what approving and rejecting need to ask, then hands the decision to the desk."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.desk.decisions import REJECTION_REASONS
from editor.desk.review import Assessment
from editor.desk.sitting import Sitting
from editor.ui.controller import Controller


class Deciding:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window = window
        self._controller = controller

    def approve(self) -> None:
        if not self._controller.is_settled:
            # Each stray press starts the wait again, for keyboards whose repeats look like presses.
            self._controller.unsettle()
            return
        self._controller.run(self._approve_or_ask)

    def _approve_or_ask(self, sitting: Sitting) -> str | None:
        warnings, shown = sitting.warnings_to_accept(), sitting.open_board
        if not warnings:
            return self._approve(sitting, shown)
        from editor.ui.dialogs.decisions import WarningsDialog

        dialog = WarningsDialog(self._window, shown)
        dialog.ask(lambda: self._controller.run(lambda s: self._approve(s, shown)))
        return None

    def _approve(self, sitting: Sitting, shown: Assessment) -> str:
        record = sitting.approve(shown, accept_warnings=True)
        workspace = sitting.desk.workspace
        assert record.date is not None
        return f"Approved: {workspace.relative(workspace.puzzle_file(record.date, record.mode))}"

    def reject(self, near: QWidget) -> None:
        from editor.ui.dialogs.decisions import ReasonDialog
        from editor.ui.dialogs.reasons import ask_reason

        sitting = self._controller.sitting
        shown = sitting.shown if sitting else None
        if shown is None:
            return
        question = "Why? The reason is kept in the record."
        typed = partial(ReasonDialog, self._window, "Reject this board", question, "Reject board")
        ask_reason(near, REJECTION_REASONS, typed, partial(self._reject, shown))

    def _reject(self, shown: Assessment, reason: str) -> None:
        def operation(sitting: Sitting) -> str:
            record = sitting.reject(shown, reason)
            sequel = "This is its replacement." if record.replacement else "It has no replacement."
            return f"Rejected ({record.reason}). {sequel}"

        self._controller.run(operation)
