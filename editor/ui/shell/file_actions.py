"""Importing boards and adopting an archive, from a menu or a drop."""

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
from editor.ui.shell.format_dialog import FormatDialog
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, Lines, choose_file, choose_folder, form, tell

_BOARDS = "Boards (*.json *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"


class ImportDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._offered = importing.PendingImport([], Account())
        self.order, self.lines = date_order_choice(), Lines("What the files hold")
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
            self._offered = importing.read(desk, self._paths, self.order.value, self.mode.value)
        except HandcapError as error:
            self.lines.show_lines(error.message.split("\n")[:-1] or [error.message])
            self.say("Nothing can be imported until these are mended.", blocks=True)
            return
        proposals = self._offered.proposals
        boards = (f"{full_day(p.date)}, {desk.catalog.label(p.mode)}: {p.id}" for p in proposals)
        self.lines.show_lines([*self._offered.account.lines(), *boards])
        self.say(f"{counted(len(proposals), 'board')}. Any seen before will be passed over.")

    def act(self, session: EditorSession) -> str:
        done = importing.queue_all(session.desk, self._offered)
        session.catch_up()
        return done.summary


def ask_to_adopt(parent: QWidget, controller: Controller, folder: Path) -> None:
    order, mode = date_order_choice(), mode_choice(controller)
    effect = f"The puzzles in {folder} will be copied into approved/, and their faults reported."

    def report(done: adopting.Adoption) -> None:
        notes = [*done.left_out, *done.proof.faults, *done.proof.advisories]
        lines = (f"{note.file}: {note.message}" for note in notes)
        tell(parent, "Adopted", done.summary, [*done.remarks, *lines])

    def start() -> None:
        dates, fallback = order.value, mode.value
        controller.in_background(
            "Adopting puzzles",
            lambda desk, task: adopting.adopt(
                desk, folder, dates, task.report, task.cancelled.is_set, fallback
            ),
            report,
        )

    body = label(effect, wrap=True), form(("&Dates such as 04/01/2027", order), ("&Mode", mode))
    Dialog(parent, "Adopt an existing archive", *body, accept="Adopt").ask(start)


class FileActions:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def choose_import(self) -> None:
        choose_file(self._window, "Import boards", _BOARDS, lambda f: self.take([f], "review"))

    def choose_archive(self) -> None:
        choose_folder(self._window, "The folder of puzzles to adopt", self._adopt)

    def learn_format(self) -> None:
        FormatDialog(self._window, self._controller).ask()

    def take(self, paths: Sequence[Path], view: str) -> None:
        """Adopts a folder. A file goes to the view in front, or else is imported as boards."""
        if len(paths) == 1 and paths[0].is_dir():
            self._adopt(paths[0])
        elif view not in ("kids", "qa", "words"):
            ImportDialog(self._window, self._controller, paths).ask()
        elif len(paths) == 1:
            self._controller.navigated.emit(view, paths[0])
        else:
            self._controller.failed.emit("Drop one file at a time here.")

    def _adopt(self, folder: Path) -> None:
        ask_to_adopt(self._window, self._controller, folder)
