"""Shows what publishing would write, writes it when asked, and then shows what it wrote."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.schedule import barred_words, publishing
from editor.desk.schedule.publish_result import PublishResult
from editor.messages.errors import HandcapError
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_preview import PublishPreview
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import STRETCH, Button, column, frame
from editor.ui.widgets.paragraph import Paragraph, scrolling

_SIZE = QSize(880, 560)


def _publish(folder: Path, dry_run: bool, desk: Desk, task: Task) -> PublishResult:
    return publishing.publish(desk, folder, task.report_or_stop, dry_run=dry_run)


class PublishDialog(WorkingDialog):
    def __init__(self, parent: QWidget, controller: Controller, folder: Path, why: str) -> None:
        """`why` is a sentence that opens the question, for when the user did not ask to publish."""
        super().__init__(parent, controller, "Publish now?", _SIZE)
        self._folder = folder
        self._why = why
        self._barred: PuzzleWord | None = None
        self.summary = Paragraph()
        self.destination = Paragraph(f"To {folder.resolve()}", "muted")
        self.preview = PublishPreview()
        self._result_page = frame(column(self.summary, self.destination, (self.preview, 1)))
        self.failure = Paragraph()
        self._failure_page = scrolling(column(self.failure, STRETCH), "What went wrong")
        self.pages.addWidget(self._result_page)
        self.pages.addWidget(self._failure_page)
        self.withdraw = Button("", self._withdraw)
        self.button_row.insertWidget(0, self.withdraw)
        self.accept_button.setText("Publish")
        self.put_last_in_tab_order(self.withdraw)
        for button in (self.withdraw, self.cancel_button):
            button.setAutoDefault(True)

    def ask(self, if_accepted: Callable[[], object] | None = None) -> None:
        super().ask(if_accepted)
        self._run("Working out what to publish", dry_run=True)

    def accept(self) -> None:
        self._run("Publishing", dry_run=False)

    def _run(self, title: str, *, dry_run: bool) -> None:
        self.withdraw.hide()
        work = partial(_publish, self._folder, dry_run)
        self.work(title, work, self._show_result, partial(self._show_failure, dry_run))

    def _show_result(self, result: PublishResult) -> None:
        assert self._controller.session is not None
        desk = self._controller.session.desk
        can_publish = result.is_dry_run and bool(result.copied)
        if can_publish:
            title, opening = "Publish now?", self._why
        elif result.is_dry_run:
            title, opening = "Nothing to publish", "There is nothing to write."
        else:
            title = "Not everything could be published" if result.faults else "Published"
            opening = ""
            self._controller.published.emit()
        self.summary.say(f"{opening} {result.summary}".strip())
        self.pages.setCurrentWidget(self._result_page)
        self.preview.show_result(desk, result)
        amendable = (word for word in result.barred if barred_words.can_be_amended(desk, word))
        self._barred = next(amendable, None)
        if self._barred:
            self.withdraw.setText(f"&Withdraw {self._barred.word.upper()}…")
            self.withdraw.show()
        self._conclude(title, can_publish=can_publish)

    def _show_failure(self, dry_run: bool, error: HandcapError) -> None:
        if dry_run:
            title, outcome = "Nothing was published", ""
        else:
            title = "Not everything could be published"
            outcome = "Any files that were already copied stay. Publish again to copy the rest."
            self._controller.published.emit()
        self.failure.say(f"{error.message} {outcome}".strip())
        self.pages.setCurrentWidget(self._failure_page)
        self._conclude(title, can_publish=False)

    def _conclude(self, title: str, *, can_publish: bool) -> None:
        self.heading.setText(title)
        self.setWindowTitle(title)
        self.accept_button.setVisible(can_publish)
        self.accept_button.setEnabled(can_publish)
        self.cancel_button.setText("Not now" if can_publish else "Close")
        (self.accept_button if can_publish else self.cancel_button).setFocus()

    def _withdraw(self) -> None:
        self.reject()
        self._controller.withdrawal_wanted.emit(self._barred)
