"""The dialog that walks a team through moving its game: choose, confirm, replay and finish."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from editor.desk import guided_move
from editor.desk.core.desk import Desk
from editor.desk.guided_move import Moved, Replayed
from editor.desk.moving import starters, walk
from editor.desk.session import EditorSession
from editor.exchange.boards.questions import Answers, Question
from editor.messages.errors import HandcapError
from editor.ui.moving.choose_page import ChoosePage
from editor.ui.moving.finish_page import FinishPage
from editor.ui.moving.reading_page import ReadingPage
from editor.ui.moving.replay_page import ReplayPage
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import STRETCH, Button, label, row, styled

_T = TypeVar("_T")
_SIZE = QSize(1000, 620)
_ADOPT_ONLY = "Adopt only: new days cannot be published yet"
_STEP_NAMES = ("Choose the folder", "Confirm the reading", "See the replay", "Preview publishing")


class MoveStep(IntEnum):
    CHOOSE = 0
    CONFIRM = 1
    REPLAY = 2
    FINISH = 3


# The slow work. It runs on another thread, so it is given plain data and never the dialog.


def _read(path: Path, answers: Answers, desk: Desk, task: Task) -> walk.ArchiveReading:
    return walk.read(desk, path, answers, task.report_or_stop)


def _learn(reading: walk.ArchiveReading, desk: Desk, task: Task) -> Replayed:
    return guided_move.learn(desk, reading, task.report_or_stop)


def _read_and_learn(path: Path, answers: Answers, desk: Desk, task: Task) -> Replayed:
    return guided_move.read_and_learn(desk, path, answers, task.report_or_stop)


def _move(path: Path, replayed: Replayed, desk: Desk, task: Task) -> Moved:
    return guided_move.move(desk, path, replayed, task.report, task.cancelled.is_set)


class MoveDialog(WorkingDialog):
    """Nothing but a starter template is written until the third step's button is pressed."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        self._step_labels = [label() for _ in MoveStep]
        steps = row(*self._step_labels, STRETCH, spacing=6, margins=(0, 0, 0, 4))
        super().__init__(parent, controller, "Move a game onto Handcap", _SIZE, steps)
        self.step = MoveStep.CHOOSE
        self._path = Path()
        self._answers: dict[str, str] = {}
        self._reading: walk.ArchiveReading | None = None
        self._replayed: Replayed | None = None
        self._moved: Moved | None = None
        self._has_begun_adopting = False
        self.choose_page = ChoosePage()
        self.reading_page = ReadingPage(controller)
        self.replay_page = ReplayPage()
        self.finish_page = FinishPage()
        self._pages = self.choose_page, self.reading_page, self.replay_page, self.finish_page
        for page in self._pages:
            self.pages.addWidget(page)
        self.back = Button("&Back", self._go_back)
        self.start_over = Button("&Start the answers over", self._start_over, "flat")
        self.button_row.insertWidget(0, self.back)
        self.button_row.insertWidget(1, self.start_over)
        self.put_last_in_tab_order(self.back, self.start_over)
        for button in self.findChildren(Button):
            button.setAutoDefault(True)  # Return presses the button that has the keyboard.
        self.choose_page.chosen.connect(self.take)
        self.reading_page.answered.connect(self._answer)
        self.replay_page.answered.connect(self._answer)
        self.replay_page.starter_wanted.connect(self._save_starter)
        self.setAcceptDrops(True)
        self._show_choice()

    def take(self, path: Path) -> None:
        """Starts on a folder or a file, with no answers."""
        self._path = path
        self._start_over()

    def accept(self) -> None:
        """Goes on to the next step, or after the last one closes the dialog."""
        if self.step is MoveStep.CONFIRM and self._reading:
            self._replay(partial(_learn, self._reading))
        elif self.step is MoveStep.REPLAY and self._replayed:
            self._has_begun_adopting = True
            work = partial(_move, self._path, self._replayed)
            self._work_on(
                MoveStep.FINISH, "Adopting puzzles", work, self._show_move, self._not_moved
            )
        elif self.step is MoveStep.FINISH and self._moved:
            folder = self._moved.folder
            if self.finish_page.publishes_there.isChecked():
                try:
                    walk.publish_to(self._session.desk, folder)
                except HandcapError as error:
                    self.finish_page.summary.say(f"✗ {error.message}")
                    return
            super().accept()

    def done(self, result: int) -> None:
        super().done(result)
        if self._has_begun_adopting:
            self._controller.navigated.emit("review", None)
            self._controller.run(EditorSession.start_afresh, opens_another_board=True)
            self._controller.status_message.emit(self._moved.summary if self._moved else "")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        is_open_to_it = not self.is_working and self.step is not MoveStep.FINISH
        if is_open_to_it and len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.take(Path(event.mimeData().urls()[0].toLocalFile()))

    @property
    def _session(self) -> EditorSession:
        assert self._controller.session is not None
        return self._controller.session

    # What a person can do

    def _start_over(self) -> None:
        self._answers = {}
        self._read()

    def _answer(self, answer: Answers) -> None:
        self._answers = {key: text for key, text in {**self._answers, **answer}.items() if text}
        if self.step is MoveStep.REPLAY:
            self._replay(partial(_read_and_learn, self._path, self._answers))
        else:
            self._read()

    def _save_starter(self, starter: starters.Starter) -> None:
        try:
            saved = starters.save(self._session.desk, starter)
        except HandcapError as error:
            self._not_moved(error)
        else:
            self._replay(partial(_read_and_learn, self._path, self._answers), saved)

    def _go_back(self) -> None:
        if self.step is MoveStep.FINISH and self._replayed:
            self._show_replay(self._replayed, "The puzzles that were adopted stay adopted.")
        elif self.step is MoveStep.REPLAY and self._reading:
            self._show_reading(self._reading)
        else:
            self._show_choice()

    # The slow work, and how it may fail

    def _work_on(
        self,
        step: MoveStep,
        title: str,
        work: Callable[[Desk, Task], _T],
        on_success: Callable[[_T], None],
        on_failure: Callable[[HandcapError], None],
    ) -> None:
        self._mark(step)
        self.back.setEnabled(False)
        self.start_over.setEnabled(False)
        self.work(title, work, on_success, on_failure)

    def _read(self) -> None:
        work = partial(_read, self._path, self._answers)
        self._work_on(MoveStep.CONFIRM, "Reading files", work, self._show_reading, self._not_read)

    def _replay(self, work: Callable[[Desk, Task], Replayed], notice: str = "") -> None:
        def show(replayed: Replayed) -> None:
            self._show_replay(replayed, notice)

        self._work_on(MoveStep.REPLAY, "Learning the format", work, show, self._not_replayed)

    def _not_read(self, error: HandcapError) -> None:
        self._reading = None
        if error.code == "cancelled":
            self._show_choice("Stopped reading. Nothing was changed.")
        elif isinstance(error, Question):
            self._ask_about_the_reading(error)
        else:
            self.reading_page.show_failure([error.message])
            self._turn_to(MoveStep.CONFIRM, "That is right", can_go_on=False)

    def _not_replayed(self, error: HandcapError) -> None:
        if error.code == "cancelled" and self._reading:
            self._answers = dict(self._reading.archive.answers)
            self._show_reading(self._reading)
        else:
            self._not_read(error)

    def _not_moved(self, error: HandcapError) -> None:
        assert self._replayed is not None
        self._show_replay(self._replayed, error.message, is_error=error.code != "cancelled")

    # The pages

    def _show_choice(self, notice: str = "") -> None:
        self.choose_page.notice.say(notice)
        self._turn_to(MoveStep.CHOOSE, "")
        self.choose_page.folder.setFocus()

    def _show_reading(self, reading: walk.ArchiveReading) -> None:
        self._reading = reading
        if reading.archive.questions:
            self._ask_about_the_reading(reading.archive.questions[0])
        else:
            self.reading_page.show_reading(reading)
            self._turn_to(MoveStep.CONFIRM, "That is right", can_go_on=bool(reading.boards))

    def _ask_about_the_reading(self, question: Question) -> None:
        self.reading_page.show_question(question)
        self._turn_to(MoveStep.CONFIRM, "That is right", can_go_on=False)
        self.reading_page.question.take_focus()

    def _show_replay(self, replayed: Replayed, notice: str = "", *, is_error: bool = False) -> None:
        self._reading, self._replayed = replayed.reading, replayed
        page = self.replay_page
        page.show_replay(replayed, notice, is_error=is_error)
        if replayed.has_format:
            self._turn_to(MoveStep.REPLAY, "Adopt and save the format")
        else:
            can_go_on = bool(replayed.reading.boards)
            self._turn_to(MoveStep.REPLAY, _ADOPT_ONLY, can_go_on=can_go_on)
            styled(self.accept_button, "")
        if replayed.questions:
            page.question.take_focus()
        elif page.save_starter.isVisible():
            page.save_starter.setFocus()

    def _show_move(self, moved: Moved) -> None:
        self._moved = moved
        self.finish_page.show_move(self._session.desk, moved)
        self._turn_to(MoveStep.FINISH, "Finish")

    def _turn_to(self, step: MoveStep, onward: str, *, can_go_on: bool = True) -> None:
        """Shows a step's page. `onward` is the text of the button that leads on, if it has one."""
        self.step = step
        self._mark(step)
        self.reading_page.show_answers(self._answers)
        self.pages.setCurrentWidget(self._pages[step])
        self.back.setEnabled(True)
        self.back.setVisible(step is not MoveStep.CHOOSE)
        self.start_over.setEnabled(True)
        self.start_over.setVisible(
            bool(self._answers) and step in (MoveStep.CONFIRM, MoveStep.REPLAY)
        )
        self.cancel_button.setText("Close" if self._has_begun_adopting else "Cancel")
        self.cancel_button.setVisible(step is not MoveStep.FINISH)
        styled(self.accept_button, "primary").setText(onward)
        self.accept_button.setVisible(bool(onward))
        self.accept_button.setEnabled(bool(onward) and can_go_on)
        (self.accept_button if can_go_on else self.back).setFocus()

    def _mark(self, current: MoveStep) -> None:
        for step, name, text in zip(MoveStep, _STEP_NAMES, self._step_labels, strict=True):
            text.setText(f"{'✓' if step < current else step + 1}  {name}")
            styled(text, "current-step" if step is current else "step")
            text.setAccessibleDescription("This is the current step." if step is current else "")
