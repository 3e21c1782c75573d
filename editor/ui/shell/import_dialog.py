"""The dialog that imports boards."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.proposals import importing
from editor.desk.session import EditorSession
from editor.desk.window_wording import without_flags
from editor.exchange.boards.account import Account
from editor.exchange.boards.questions import Answers, Question
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, full_day
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice, mode_choice
from editor.ui.widgets.basic import Button
from editor.ui.widgets.dialogs import ReportBox, form
from editor.ui.widgets.question_box import QuestionBox


class ImportDialog(ActionDialog):
    """Lists the boards that some files hold, and adds them to the queue when accepted."""

    def __init__(self, parent: QWidget, controller: Controller, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._pending = importing.PendingImport([], Account())
        self._answers: dict[str, str] = {}
        self.question = QuestionBox()
        self.order = date_order_choice()
        self.lines = ReportBox("What the files contain")
        self.mode = mode_choice(controller)
        choices = form(("&Dates such as 04/01/2027", self.order), ("&Mode", self.mode))
        title = f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
        body = self.question, (self.lines, 1), choices
        super().__init__(parent, controller, title, *body, accept="Import")
        self.setMinimumWidth(668)
        self.start_over = Button("&Start the answers over", self._start_over, "flat")
        self.button_row.insertWidget(0, self.start_over)
        self.put_last_in_tab_order(self.start_over)
        self.question.answered.connect(self._answer)
        self.order.activated.connect(self._read)
        self.mode.activated.connect(self._read)
        self._read()

    def _answer(self, answer: Answers) -> None:
        self._answers |= answer
        self._read()

    def _start_over(self) -> None:
        self._answers = {}
        self._read()

    def _read(self) -> None:
        assert self._controller.session is not None
        desk = self._controller.session.desk
        self.start_over.setVisible(bool(self._answers))
        self.question.ask(None)
        self.lines.show()
        order, mode = self.order.value, self.mode.value
        try:
            self._pending = importing.read(desk, self._paths, order, mode, self._answers)
        except Question as question:
            self.lines.hide()
            self.question.ask(question)
            self.say("The files do not settle this.", blocks=True, is_error=False)
            self.question.take_focus()
            return
        except HandcapError as error:
            # A message of several lines lists the problems, and ends with a line that sums them up.
            message = without_flags(error.message)
            self.lines.show_lines(message.split("\n")[:-1] or [message])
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
        if self._answers:
            self.accept_button.setFocus()

    def act(self, session: EditorSession) -> str:
        result = importing.queue_all(session.desk, self._pending)
        session.catch_up()
        return result.summary
