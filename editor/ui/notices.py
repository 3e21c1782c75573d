"""The ways that the window speaks: a page, a banner, a toast and the status bar."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar, QStatusBar, QWidget

from editor.desk.writer import SaveState
from editor.ui.controller import Controller
from editor.ui.job import Job
from editor.ui.painting import CENTRE
from editor.ui.widgets import STRETCH, Button, OneLine, column, label, named, row, styled, tooltip


class MessagePage(QWidget):
    """Stands in for a board: says what is going on, and what to do next."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.title, self.text = label(role="title"), label(role="muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFixedWidth(520)
        self._buttons = buttons
        for part in (self.title, self.text):
            part.setAlignment(CENTRE)
        text = row(STRETCH, self.text, STRETCH)
        self.setLayout(
            column(STRETCH, self.title, text, row(STRETCH, *buttons, STRETCH), STRETCH, spacing=14)
        )

    def say(self, title: str, text: str, *offered: Button) -> None:
        self.title.setText(title)
        self.text.setText(text)
        for button in self._buttons:
            button.setVisible(button in offered)


class Banner(QFrame):
    def __init__(self, role: str, *buttons: Button) -> None:
        super().__init__()
        styled(self, role)
        self.text = label(wrap=True)
        self.setLayout(row((self.text, 1), *buttons, margins=(16, 4, 12, 4)))
        self.hide()

    def say(self, text: str) -> None:
        self.text.setText(text)
        self.setVisible(bool(text))


class Toast(QLabel):
    """A refusal, laid over the window so that nothing moves. A click dismisses it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        styled(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self._timer = QTimer(self, singleShot=True, interval=12_000)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        width, window = min(self.fontMetrics().horizontalAdvance(text) + 48, 560), self.window()
        self.resize(width, self.heightForWidth(width))
        # Over the note, which is the one thing that is never needed to put a refusal right.
        self.move(window.width() // 5 - 10, window.height() - self.height() - 28)
        self.show()
        self.raise_()
        self._timer.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class StatusBar(QStatusBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        styled(self, "status").setSizeGripEnabled(False)
        self._resting_in: Path | None = None  # the workspace shown, while there is no job
        self.message = OneLine("muted")
        self._job, self._place = label(role="muted"), label(role="muted")
        self.saved = OneLine("muted")
        self._progress = named(QProgressBar(textVisible=False), "Progress")
        self._progress.setFixedWidth(140)
        self.cancel = Button("Cancel", self._cancel, "flat")
        for part in (self.message, self._job, self._place, self.saved):
            part.setContentsMargins(7, 0, 7, 0)  # Padding would stop a label from covering itself.
        self.saved.hold_room_for("✓ Saving")
        self.addWidget(self.message, 1)
        for widget in (self._job, self._progress, self.cancel, self._place, self.saved):
            self.addPermanentWidget(widget)
        controller.said.connect(self.message.setText)
        controller.pulsed.connect(self._refresh)

    def _cancel(self) -> None:
        if self._controller.job:
            self._controller.job.cancelled.set()

    def _refresh(self) -> None:
        job, state, root = (
            self._controller.job,
            self._controller.save_state,
            self._controller.workspace.root,
        )
        mark = {SaveState.SAVED: "✓ ", SaveState.SAVING: "", SaveState.FAILED: "✗ "}[state]
        self.saved.setText(mark + state.value)
        styled(self.saved, "error" if state is SaveState.FAILED else "muted")
        if job or self._resting_in != root:
            self._resting_in = None if job else root
            self._show_job(job, root)

    def _show_job(self, job: Job | None, root: Path) -> None:
        self._job.setVisible(job is not None)
        self._progress.setVisible(job is not None)
        self.cancel.setVisible(job is not None and job.cancellable)
        if job:
            done, total = job.progress
            self._job.setText(f"{job.title}: {done} of {total}" if total else f"{job.title}…")
            self._progress.setRange(0, total)
            self._progress.setValue(done)
        self._place.setText(f"Workspace: {root.name}")
        self._place.setToolTip(tooltip(str(root)))
