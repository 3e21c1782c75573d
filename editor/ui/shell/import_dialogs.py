"""The dialogs that import boards and adopt an archive."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.proposals import importing
from editor.desk.qa import adopting
from editor.desk.session import EditorSession
from editor.exchange.boards.account import Account
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, full_day
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice, mode_choice
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, ReportBox, form, show_report


class ImportDialog(ActionDialog):
    """Lists the boards that some files hold, and adds them to the queue when accepted."""

    def __init__(self, parent: QWidget, controller: Controller, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._pending = importing.PendingImport([], Account())
        self.order = date_order_choice()
        self.lines = ReportBox("What the files contain")
        self.mode = mode_choice(controller)
        choices = form(("&Dates such as 04/01/2027", self.order), ("&Mode", self.mode))
        title = f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
        super().__init__(parent, controller, title, (self.lines, 1), choices, accept="Import")
        self.order.activated.connect(self._read)
        self.mode.activated.connect(self._read)
        self._read()

    def _read(self) -> None:
        assert self._controller.session is not None
        desk = self._controller.session.desk
        try:
            self._pending = importing.read(desk, self._paths, self.order.value, self.mode.value)
        except HandcapError as error:
            # A message of several lines lists the problems, and ends with a line that sums them up.
            self.lines.show_lines(error.message.split("\n")[:-1] or [error.message])
            self.say("Nothing can be imported until these problems are fixed.", blocks=True)
            return
        proposals = self._pending.proposals
        boards = [
            f"{full_day(proposal.date)}, {desk.catalog.label(proposal.mode)}: {proposal.id}"
            for proposal in proposals
        ]
        self.lines.show_lines([*self._pending.account.lines(), *boards])
        self.say(
            f"Found {counted(len(proposals), 'board')}. "
            "Any that this workspace has seen before will be skipped."
        )

    def act(self, session: EditorSession) -> str:
        result = importing.queue_all(session.desk, self._pending)
        session.catch_up()
        return result.summary


def ask_to_adopt(parent: QWidget, controller: Controller, folder: Path) -> None:
    """Asks whether to adopt a folder of puzzles, then does it in the background and reports."""
    order = date_order_choice()
    mode = mode_choice(controller)
    effect = (
        f"The puzzles in {folder} will be copied into this workspace's approved folder. "
        "Handcap will check each one, and list any faults."
    )

    def report(adoption: adopting.Adoption) -> None:
        findings = [
            *adoption.left_out,
            *adoption.verification.faults,
            *adoption.verification.advisories,
        ]
        lines = [f"{finding.file}: {finding.message}" for finding in findings]
        show_report(parent, "Adopted", adoption.summary, [*adoption.remarks, *lines])

    def start() -> None:
        # Read here, since the other thread must not touch the widgets.
        date_order = order.value
        fallback_mode = mode.value
        controller.in_background(
            "Adopting puzzles",
            lambda desk, task: adopting.adopt(
                desk, folder, date_order, task.report, task.cancelled.is_set, fallback_mode
            ),
            report,
        )

    body = label(effect, wrap=True), form(("&Dates such as 04/01/2027", order), ("&Mode", mode))
    Dialog(parent, "Adopt an existing archive", *body, accept="Adopt").ask(start)
