"""The dialog that shows how the broken Kids boards would be mended, and then mends them all."""

import datetime as dt

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from editor.desk.core.desk import Desk
from editor.desk.kids import replacing
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.dialogs import ReportBox

_SIZE = QSize(820, 600)


class ReplaceDialog(WorkingDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, days: tuple[dt.date | None, dt.date | None]
    ) -> None:
        super().__init__(parent, controller, "Repair or replace the broken boards", _SIZE)
        self._found = replacing.Replacements([], [])
        self.preview = ReportBox("What would change on each board")
        self.pages.addWidget(self.preview)
        self.accept_button.setText("Change the boards")
        self.put_last_in_tab_order()

        def work(desk: Desk, task: Task) -> replacing.Replacements:
            return replacing.find(desk, *days, task.report_or_stop)

        if controller.session:
            controller.session.desk.writer.wait()  # The work reads the boards from disk.
        self.work("Mending the broken boards", work, self._show_found, self._show_failure)

    def _show_found(self, found: replacing.Replacements) -> None:
        self._found = found
        self.preview.show_paragraphs(found.describe())
        self.pages.setCurrentWidget(self.preview)
        if found.replaced:
            self.accept_button.setText(f"Change {counted(len(found.replaced), 'board')}")
            self.say(f"{found.summary} Nothing is saved yet, and one Undo takes it all back.")
            self.accept_button.setFocus()
        else:
            self.say(found.summary, blocks=True, is_error=False)

    def _show_failure(self, error: HandcapError) -> None:
        self.pages.setCurrentWidget(self.preview)
        self.say(error.message, blocks=True)

    def accept(self) -> None:
        change = self._found.change
        name = f"Mend {counted(len(change.boards_after), 'Kids board')}"
        self._controller.run(lambda session: session.change_day(change, name))
        super().accept()
