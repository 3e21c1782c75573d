"""The status bar: the last message, a task's progress, and whether the work is saved."""

from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QStatusBar

from editor.desk.core.draft_writer import SaveState
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.widgets.basic import Button, ElidedLabel, label, named, styled, tooltip


class StatusBar(QStatusBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        styled(self, "status").setSizeGripEnabled(False)
        self._resting_in: Path | None = None  # the workspace shown, while there is no job
        self.message = ElidedLabel("muted")
        self._task, self._place = label(role="muted"), label(role="muted")
        self.saved = ElidedLabel("muted")
        self._progress = named(QProgressBar(textVisible=False), "Progress")
        self._progress.setFixedWidth(140)
        self.cancel = Button("Cancel", self._cancel, "flat")
        for part in (self.message, self._task, self._place, self.saved):
            part.setContentsMargins(7, 0, 7, 0)  # Padding would stop a label from covering itself.
        self.saved.hold_room_for("✓ Saving")
        self.addWidget(self.message, 1)
        for widget in (self._task, self._progress, self.cancel, self._place, self.saved):
            self.addPermanentWidget(widget)
        controller.status_message.connect(self.message.setText)
        controller.progress_changed.connect(self._refresh)

    def _cancel(self) -> None:
        if self._controller.task:
            self._controller.task.cancelled.set()

    def _refresh(self) -> None:
        task, state, root = (
            self._controller.task,
            self._controller.save_state,
            self._controller.workspace.root,
        )
        mark = {SaveState.SAVED: "✓ ", SaveState.SAVING: "", SaveState.FAILED: "✗ "}[state]
        self.saved.setText(mark + state.value)
        styled(self.saved, "error" if state is SaveState.FAILED else "muted")
        if task or self._resting_in != root:
            self._resting_in = None if task else root
            self._show_task(task, root)

    def _show_task(self, task: Task | None, root: Path) -> None:
        self._task.setVisible(task is not None)
        self._progress.setVisible(task is not None)
        self.cancel.setVisible(task is not None and task.cancellable)
        if task:
            done, total = task.progress
            self._task.setText(f"{task.title}: {done} of {total}" if total else f"{task.title}…")
            self._progress.setRange(0, total)
            self._progress.setValue(done)
        self._place.setText(f"Workspace: {root.name}")
        self._place.setToolTip(tooltip(str(root)))
