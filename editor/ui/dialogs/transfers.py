"""Importing boards, adopting an archive and publishing: each says what it will do, or did."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk import adopting, importing, publishing
from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.phrases import counted, full_day
from editor.store.dates import DateOrder
from editor.ui.choice import Choice
from editor.ui.controller import Controller
from editor.ui.dialogs.base import ActionDialog, Dialog, Lines, form, tell
from editor.ui.widgets import label

_DATE_ORDERS = {
    None: "As the other dates show",
    DateOrder.DAY_FIRST: "Day first: 4 January",
    DateOrder.MONTH_FIRST: "Month first: April 1",
}


def date_order_choice() -> Choice:
    choice = Choice("How to read 04/01/2027")
    choice.offer(_DATE_ORDERS, None)
    choice.setMinimumWidth(200)
    return choice


class ImportDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._offered = importing.Offered([], [])
        self.order, self.lines = date_order_choice(), Lines("What the files hold")
        order = form(("&Dates such as 04/01/2027", self.order))
        title = f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
        super().__init__(parent, controller, title, (self.lines, 1), order, accept="Import")
        self.order.activated.connect(self._read)
        self._read()

    def _read(self) -> None:
        assert self._controller.sitting is not None
        desk = self._controller.sitting.desk
        try:
            self._offered = importing.read(desk, self._paths, self.order.value)
        except HandcapError as error:
            self.lines.show_lines(error.message.split("\n")[:-1] or [error.message])
            self.say("Nothing can be imported until these are mended.", blocks=True)
            return
        proposals, note = self._offered.proposals, importing.note_on(self._offered.ignored_columns)
        self.lines.show_lines(
            f"{full_day(p.date)}, {desk.catalog.label(p.mode)}: {p.id}" for p in proposals
        )
        self.say(f"{counted(len(proposals), 'board')}. Any seen before will be passed over.{note}")

    def act(self, sitting: Sitting) -> str:
        done = importing.queue_all(sitting.desk, self._offered)
        sitting.catch_up()
        return done.summary


def ask_to_adopt(parent: QWidget, controller: Controller, folder: Path) -> None:
    order = date_order_choice()
    effect = f"The puzzles in {folder} will be copied into approved/, and their faults reported."

    def report(done: adopting.Adoption) -> None:
        notes = [*done.left_out, *done.proof.faults, *done.proof.advisories]
        tell(parent, "Adopted", done.summary, (f"{note.file}: {note.message}" for note in notes))

    def start() -> None:
        chosen = order.value
        controller.in_background(
            "Adopting puzzles",
            lambda desk, job: adopting.adopt(
                desk, folder, chosen, job.report, job.cancelled.is_set
            ),
            report,
        )

    body = label(effect, wrap=True), form(("&Dates such as 04/01/2027", order))
    Dialog(parent, "Adopt an existing archive", *body, accept="Adopt").ask(start)


def publish(parent: QWidget, controller: Controller, folder: Path) -> None:
    def report(done: publishing.Published) -> None:
        *troubles, summary = done.describe()
        tell(parent, "Published", summary, [*troubles, *done.copied])

    controller.in_background("Publishing", lambda desk, _: publishing.publish(desk, folder), report)
