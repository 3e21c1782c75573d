"""What the calendar does to a slot: open it, generate for it, or move its board to another day."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from editor.desk.qa import revisions
from editor.desk.review.listing import typed_form
from editor.desk.schedule import calendar
from editor.desk.schedule.calendar import Cell
from editor.desk.session import EditorSession
from editor.messages.phrases import full_day
from editor.ui.calendar.slots import SlotGrid
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.board_dialogs import GenerateDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import label, popup_menu
from editor.ui.widgets.dialogs import Dialog


class BoardActions:
    def __init__(self, view: QWidget, controller: Controller, grid: SlotGrid) -> None:
        self._view = view
        self._controller = controller
        self._grid = grid

    def open(self, cell: Cell) -> None:
        """Opens the slot's puzzle or board, or offers to generate one if it is empty."""
        if cell.state == "approved":
            PuzzleDialog(self._view, self._controller, cell.date, cell.mode).ask()
        elif cell.state == "queued":
            self._choose(cell, "Open", self._controller.open_board)
        else:
            self._controller.attempt(partial(self._offer_to_generate, cell))

    def _offer_to_generate(self, cell: Cell, session: EditorSession) -> None:
        GenerateDialog(
            self._view, self._controller, session, cell.date, days=1, modes=[cell.mode]
        ).ask()

    def move(self, cell: Cell, day: dt.date) -> None:
        """Moves the slot's board to another day. An approved puzzle must be reopened first."""

        def move_proposal(proposal_id: str) -> None:
            self._controller.run(
                lambda session: session.move_to(day, proposal_id), opens_another_board=True
            )

        if cell.state == "approved" and not cell.ids:
            self._controller.attempt(partial(self._offer_to_reopen, cell, day))
        else:
            self._choose(cell, "Move", move_proposal, partial(self._offer_to_reopen, cell, day))

    def _choose(
        self,
        cell: Cell,
        verb: str,
        on_proposal: Callable[[str], None],
        on_puzzle: Callable[[EditorSession], None] | None = None,
    ) -> None:
        """Acts on the slot's only board, or opens a menu to ask which of several."""
        session = self._controller.session
        grid = self._grid
        if session is None or (len(cell.ids) == 1 and cell.state == "queued"):
            on_proposal(cell.ids[0])
            return
        menu = popup_menu(self._view)
        for number, proposal_id in enumerate(cell.ids, 1):
            review = session.desk.reviews.get(proposal_id)
            board = typed_form(review) if review else proposal_id
            menu.addAction(f"&{number}   {verb} {board}", partial(on_proposal, proposal_id))
        if on_puzzle and cell.state == "approved":
            text = f"&{len(cell.ids) + 1}   {verb} the approved puzzle…"
            menu.addAction(text, partial(self._controller.attempt, on_puzzle))
        menu.popup(grid.mapToGlobal(grid.slot_area(grid.day, grid.place).bottomLeft()))

    def _offer_to_reopen(self, cell: Cell, day: dt.date, session: EditorSession) -> None:
        desk = session.desk
        revisions.require_reopenable(desk, cell.date, cell.mode)
        calendar.require_free(desk, day, cell.mode)
        effect = (
            f"{desk.catalog.title(cell.date, cell.mode)} is approved. To move to "
            f"{full_day(day)} it goes back to the queue with its edits, and must be approved again."
        )
        dialog = Dialog(
            self._view, "Reopen this puzzle?", label(effect, wrap=True), accept="Reopen and move"
        )
        dialog.ask(
            lambda: self._controller.run(
                partial(_reopen_and_move, cell, day), opens_another_board=True
            )
        )


def _reopen_and_move(cell: Cell, day: dt.date, session: EditorSession) -> str:
    reopened = session.reopen(cell.date, cell.mode)
    return f"{reopened} {session.move_to(day, session.open_board.review.id)}."
