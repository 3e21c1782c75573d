"""The status bar: the last message, a task's progress, and whether the work is saved."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStatusBar

from editor.desk.core.draft_writer import SaveState
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, ElidedLabel, label, named, styled, tooltip

_SAVE_MARKS = {SaveState.SAVED: "✓ ", SaveState.SAVING: "", SaveState.FAILED: "✗ "}


class StatusBar(QStatusBar):
    """The bar along the foot of the window."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        styled(self, "status").setSizeGripEnabled(False)
        self.message = ElidedLabel("muted")
        self.saved = ElidedLabel("muted")
        self._task = label(role="muted")
        self._workspace = label(role="muted")
        self._progress = named(QProgressBar(textVisible=False), "Progress")
        self._progress.setFixedWidth(140)
        self.cancel = Button("Cancel", self._cancel, "flat")
        for part in (self.message, self._task, self._workspace, self.saved):
            part.setContentsMargins(7, 0, 7, 0)
        self.saved.hold_room_for("✓ Saving")
        self.addWidget(self.message, 1)
        for widget in (self._task, self._progress, self.cancel, self._workspace, self.saved):
            self.addPermanentWidget(widget)
        controller.status_message.connect(self.message.setText)
        controller.save_state_changed.connect(self._show_save_state)
        controller.progress_changed.connect(self._show_task)
        controller.changed.connect(self._show_workspace)
        self._show_save_state()
        self._show_task()

    def _cancel(self) -> None:
        if self._controller.task:
            self._controller.task.cancelled.set()

    def _show_save_state(self) -> None:
        state = self._controller.save_state
        self.saved.setText(_SAVE_MARKS[state] + state.value)
        styled(self.saved, "error" if state is SaveState.FAILED else "muted")

    def _show_workspace(self) -> None:
        root = self._controller.workspace.root
        session = self._controller.session
        name = self.fontMetrics().elidedText(root.name, Qt.TextElideMode.ElideMiddle, 340)
        self._workspace.setText(f"{session.desk.context.editor} · {name}" if session else name)
        self._workspace.setToolTip(tooltip(f"Your name, and the workspace's folder: {root}"))

    def _show_task(self) -> None:
        task = self._controller.task
        self._task.setVisible(task is not None)
        self._progress.setVisible(task is not None)
        self.cancel.setVisible(task is not None and task.cancellable)
        if task:
            done, total = task.progress
            self._task.setText(task.description)
            self._progress.setRange(0, total)
            self._progress.setValue(done)
