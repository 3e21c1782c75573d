"""Runs every desk operation for the window, and tells the views when to look again."""

import contextlib
import datetime as dt
import functools
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from editor import cache
from editor.crash_log import log_unexpected
from editor.desk import proposing
from editor.desk.desk import Desk
from editor.desk.review import Review
from editor.desk.schedule import local_now
from editor.desk.sitting import Sitting
from editor.desk.writer import SaveState
from editor.errors import HandcapError
from editor.phrases import counted
from editor.store.preferences import preferences_problem, remember_workspace
from editor.store.puzzles import Slot
from editor.store.scribe import Scribe
from editor.store.workspace import Workspace
from editor.ui.job import Job, share_the_interpreter
from editor.words.vocabulary import load_vocabulary

if TYPE_CHECKING:
    from editor.desk.generating import Generated

# Longer than any double press, and than the wait before a held key repeats.
SETTLE_SECONDS = 0.8
# Between looks at a job or a save. Each look takes the interpreter from it, and repaints.
_PULSE_MILLISECONDS = 40
_T = TypeVar("_T")


def _take_a_seat(
    workspace: Workspace, editor: str | None, now: Callable[[], dt.datetime], job: Job
) -> Sitting:
    """Seconds of work the first time, and for an archive that this machine has not indexed."""
    job.report("Preparing the word lists", 0, 0)
    load_vocabulary().warm()
    job.report("Reading the workspace", 0, 0)
    if not workspace.exists:
        workspace.initialise()
    return Sitting(Desk(workspace, editor, now=now, scribe=Scribe()))


class Controller(QObject):
    changed = Signal()  # anything about the queue or the open board
    pulsed = Signal()  # the save state, or a job's progress
    said = Signal(str)
    failed = Signal(str)
    went = Signal(str, object)  # to a view, with what it should show

    def __init__(
        self,
        parent: QObject,
        workspace: Workspace,
        editor: str | None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        super().__init__(parent)
        self._now = now
        self.workspace = workspace
        self.sitting: Sitting | None = None
        self.trouble = ""  # why the workspace cannot be read just now
        self.job: Job | None = None
        self._editor = editor
        self._after_job: Callable[[Any], None] = lambda result: None
        self._unsettled_until = 0.0
        self._pulse = QTimer(self, interval=_PULSE_MILLISECONDS)
        self._pulse.timeout.connect(self._look_in)
        # Polled rather than watched, since a shared drive sends no notice of others' changes.
        self._poll = QTimer(self, interval=1000)
        self._poll.timeout.connect(self._poll_between_edits)

    @property
    def save_state(self) -> SaveState:
        return self.sitting.desk.writer.state if self.sitting else SaveState.SAVED

    @property
    def _open_review(self) -> Review | None:
        return self.sitting.shown.review if self.sitting and self.sitting.shown else None

    def run(self, operation: Callable[[Sitting], str | None], *, picks: bool = False) -> bool:
        """The one way in. What the operation returns is said in the status bar.

        `picks` marks one whose purpose is to open another board.
        """
        if self.sitting is None:
            return False
        before, writer = self._open_review, self.sitting.desk.writer
        try:
            self.said.emit(operation(self.sitting) or "")
        except HandcapError as error:
            self.failed.emit(error.message)
            return False
        finally:
            after = self._open_review
            if after and not picks and (before is None or before.id != after.id):
                self.unsettle()
            writer.follow_up()  # A held key puts off the pulse for ever.
            self.changed.emit()
            self.pulsed.emit()
            self._pulse.start()
        return True

    def attempt(self, look: Callable[[Sitting], _T]) -> _T | None:
        """For what changes nothing: its result, or None once its error has been shown."""
        try:
            return look(self.sitting) if self.sitting else None
        except HandcapError as error:
            self.failed.emit(error.message)
            return None

    def open_board(self, proposal_id: str) -> None:
        def operation(sitting: Sitting) -> None:
            sitting.select(sitting.desk.review(proposal_id).id)

        if self.run(operation, picks=True):
            self.went.emit("review", None)

    def unsettle(self) -> None:
        """A board has opened by itself, so a decision that follows at once was not meant for it."""
        self._unsettled_until = monotonic() + SETTLE_SECONDS

    @property
    def is_settled(self) -> bool:
        return monotonic() >= self._unsettled_until

    def open(self, workspace: Workspace) -> None:
        self.close()
        self.workspace, self.sitting, self.trouble = workspace, None, ""
        work = functools.partial(_take_a_seat, workspace, self._editor, self._now)
        self._start(Job("Opening the workspace", work, cancellable=False), self._sit_down)

    def await_job(self, seconds: float) -> None:
        if self.job:
            self.job.wait(seconds)
            self._look_in()

    def close(self) -> None:
        self._poll.stop()
        self._pulse.stop()
        if self.job:
            self.job.stop()
            if isinstance(self.job.result, Sitting):
                self.job.result.leave()
            self.job = None
        if self.sitting:
            self.sitting.leave()

    def generate(self, slots: Sequence[Slot]) -> None:
        from editor.desk import generating  # Brings in multiprocessing, which launching can spare.

        self.in_background(
            "Proposing boards",
            lambda desk, job: generating.generate(
                desk, slots, None, job.report, job.cancelled.is_set
            ),
            self._generated,
        )

    def in_background(
        self, title: str, work: Callable[[Desk, Job], _T], after: Callable[[_T], None]
    ) -> None:
        """The work gets a desk of its own on another thread, and must touch nothing of Qt's."""
        if self.job:
            self.failed.emit(f"Wait for this to finish, or cancel it: {self.job.title.lower()}.")
            return
        root, editor, now = self.workspace.root, self._editor, self._now
        job = Job(
            title, lambda job: work(Desk(Workspace(root), editor, now=now), job), cancellable=True
        )
        self._start(job, after)

    def _poll_between_edits(self) -> None:
        if self.job or not self._pulse.isActive():
            self.look_at_disk()
        if self.sitting and not self.job:
            self.sitting.desk.writer.get_ready()

    def look_at_disk(self) -> None:
        # What a dialog or menu is asking about must not change behind it.
        if (
            self.sitting is None
            or QApplication.activeModalWidget()
            or QApplication.activePopupWidget()
        ):
            return
        before, trouble = self._open_review, self.trouble
        try:
            changed, self.trouble = self.sitting.refresh(), ""
        except HandcapError as error:
            changed, self.trouble = False, error.message
        after = self._open_review
        if before and after and before.board != after.board:
            self.unsettle()
            self.failed.emit(
                "This board has just been changed elsewhere. It is shown as it now stands."
            )
        if changed or trouble != self.trouble:
            self.changed.emit()

    def _start(self, job: Job, after: Callable[[Any], None]) -> None:
        self.job, self._after_job = job, after
        self._pulse.start()
        self.changed.emit()
        self.pulsed.emit()

    def _sit_down(self, sitting: Sitting) -> None:
        self.sitting, problem = sitting, preferences_problem()
        with contextlib.suppress(HandcapError):
            remember_workspace(self.workspace.root)
        self._poll.start()
        self.said.emit(cache.take_damage_report())
        if problem:
            self.failed.emit(problem)
        if self.sitting.desk.is_new:
            self.generate(proposing.open_slots(self.sitting.desk))

    def _generated(self, made: "Generated") -> None:
        outcome = "Stopped after" if made.cancelled else "Proposed"
        self.said.emit(f"{outcome} {counted(len(made.ids), 'board')}.")
        if made.unfilled:
            self.failed.emit(made.shortfall)

    def _look_in(self) -> None:
        job = self.job
        if job and job.finished:
            self.job = None
            self._finish(job)
            self.changed.emit()
        elif job and job.progress[0] and self.sitting and not self.sitting.entries:
            self.look_at_disk()
        if self.sitting:
            self.sitting.desk.writer.follow_up()
        share_the_interpreter(with_a_job=self.job is not None)
        if self.job is None and self.save_state is not SaveState.SAVING:
            self._pulse.stop()
        self.pulsed.emit()

    def _finish(self, job: Job) -> None:
        try:
            if job.error:
                raise job.error
            self.look_at_disk()
            self._after_job(job.result)
        except Exception as error:
            message = error.message if isinstance(error, HandcapError) else log_unexpected(error)
            if self.sitting:
                self.failed.emit(message)
            else:
                self.trouble = message
