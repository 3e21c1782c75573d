"""The card that shows the reply to one report, and what only the team should know of it."""

from PySide6.QtWidgets import QApplication, QWidget

from editor.desk.qa.why import Answer
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, column
from editor.ui.widgets.dialogs import ReportBox


def copy_reply(controller: Controller, reply: str) -> None:
    QApplication.clipboard().setText(reply)
    controller.status_message.emit("Copied. Paste it into your reply to the player.")


class ReplyCard(QWidget):
    """`copy` is for the page to place among its own buttons."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._reply = ""
        self.text = ReportBox("The reply", is_small=True)
        self.text.setPlaceholderText("There is no reply until a word and its puzzle are known.")
        self.copy = Button("&Copy for the player", lambda: copy_reply(controller, self._reply))
        self.setLayout(column(self.text))
        self.show_answer(None)

    def show_answer(self, answer: Answer | None, detail: str = "") -> None:
        self._reply = answer.message if answer else ""
        for_the_team = f"For the team: {detail}" if detail else ""
        self.text.show_paragraphs(filter(None, (self._reply, for_the_team)))
        self.copy.setEnabled(answer is not None)
