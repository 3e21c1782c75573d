"""Learns the game's format from one of its files, and shows the result before it is saved."""

from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from editor.desk.game_format import learning
from editor.desk.session import EditorSession
from editor.exchange.boards.inference import Ambiguous
from editor.exchange.game_format.writing import as_text
from editor.messages.errors import HandcapError
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import mode_choice
from editor.ui.widgets.basic import Button, column, frame, label, named, row
from editor.ui.widgets.dialogs import ReportBox, choose_file, form
from editor.ui.widgets.fields import Choice

_INVITATION = "Drop one of your game's current puzzle files here, or choose one."


class FormatDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        self._path: Path | None = None
        self._answers: dict[str, str] = {}
        self._lesson: learning.LearnedFormat | None = None
        self.mode, self.answer = mode_choice(controller), Choice("Answer")
        self._question, self._name = label(wrap=True), label(role="muted", wrap=True)
        self.sample, self.written = ReportBox("Your file"), ReportBox("What Handcap would write")
        self.notes = ReportBox("How it was read")
        for lines in (self.sample, self.written):
            lines.setMinimumSize(400, 240)
        self.notes.setFixedHeight(112)
        self.choose = Button("&Choose a file…", self._choose)
        self._asking = frame(row(self._question, (self.answer, 1)))
        sides = row(
            (column(label("Your file", "muted"), (self.sample, 1)), 1),
            (column(self._name, (self.written, 1)), 1),
        )
        self._result = frame(column((sides, 1), self.notes))
        super().__init__(
            parent,
            controller,
            "Learn your game's format",
            row((label(_INVITATION, wrap=True), 1), self.choose),
            form(("&Mode", self.mode)),
            self._asking,
            (self._result, 1),
            accept="Use this format",
        )
        self.setMinimumWidth(620)
        self.setAcceptDrops(True)
        self._asking.hide()
        self._result.hide()
        self.accept_button.setEnabled(False)
        self.choose.setFocus()
        self.mode.activated.connect(lambda: self._path and self.take(self._path))
        self.answer.activated.connect(self._take_answer)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.take(Path(event.mimeData().urls()[0].toLocalFile()))

    def _choose(self) -> None:
        choose_file(
            self,
            "Choose one of your game's puzzle files",
            "JSON (*.json);;All files (*)",
            self.take,
        )

    def take(self, path: Path) -> None:
        self._path, self._answers = path, {}
        self._asking.hide()
        self._learn()

    def _take_answer(self) -> None:
        if self.answer.value:
            key, theirs = self.answer.value
            self._answers[key] = theirs
            self._learn()

    def _learn(self) -> None:
        assert self._controller.session is not None
        assert self._path is not None
        desk, self._lesson = self._controller.session.desk, None
        self._result.hide()
        try:
            self._lesson = learning.learn(desk, self._path, self._answers, self.mode.value)
        except Ambiguous as doubt:
            self._ask(doubt)
        except HandcapError as error:
            self.say(error.message, blocks=True)
        else:
            self._show(self._lesson)

    def _ask(self, doubt: Ambiguous) -> None:
        self._question.setText(f"Which field holds {doubt.what}?")
        choices = {(doubt.key, theirs): theirs for theirs in doubt.choices}
        named(self.answer, self._question.text()).offer({None: "Choose one", **choices}, None)
        self._asking.show()
        self.answer.setFocus()
        self.say(
            "More than one field could fit. Choose the right one.", blocks=True, is_error=False
        )

    def _show(self, lesson: learning.LearnedFormat) -> None:
        self._name.setText(f"Handcap would write {lesson.file}")
        self.sample.setPlainText(as_text(lesson.sample))
        self.written.setPlainText(as_text(lesson.written))
        self.notes.show_lines([f"Read with {lesson.reading}.", *lesson.notes])
        self._result.show()
        self.say("Published files will look like this. Files in the approved folder do not change.")

    def act(self, session: EditorSession) -> str | None:
        return self._lesson and learning.apply(session.desk, self._lesson)
