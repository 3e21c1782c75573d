"""What every dialog shares: a heading, a body, a line for what is wrong, and two buttons."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QPlainTextEdit, QWidget

from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.ui.controller import Controller
from editor.ui.widgets import STRETCH, Button, Item, column, label, row, styled


class Dialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        *body: Item,
        accept: str,
        cancel: str = "Cancel",
        risky: bool = False,
    ) -> None:
        """Return presses the accept button, unless that is `risky`."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.accept_button = Button(accept, self.accept, "" if risky else "primary")
        self.cancel_button = Button(cancel, self.reject, "primary" if risky else "")
        self.heading = label(title, "heading")
        self.remark = label(role="muted", wrap=True)
        buttons = row(STRETCH, self.cancel_button, self.accept_button, margins=(0, 6, 0, 0))
        self.setLayout(
            column(
                self.heading,
                *body,
                self.remark,
                buttons,
                spacing=12,
                margins=(24, 20, 24, 20),
            )
        )
        self.remark.hide()
        self.cancel_button.setVisible(bool(cancel))
        (self.cancel_button if risky else self.accept_button).setDefault(True)
        if risky:
            self.cancel_button.setFocus()

    def ask(self, if_accepted: Callable[[], object] | None = None) -> None:
        if if_accepted:
            self.accepted.connect(if_accepted)
        self.open()

    def say(self, remark: str, *, blocks: bool = False, is_fault: bool = True) -> None:
        styled(self.remark, "error" if blocks and is_fault else "muted").setText(remark)
        self.remark.show()
        self.accept_button.setEnabled(not blocks)
        self.adjustSize()


class ActionDialog(Dialog):
    """Accepting runs `act` at the desk. A refusal is shown here, and the dialog stays open."""

    def __init__(
        self, parent: QWidget, controller: Controller, title: str, *body: Item, accept: str
    ) -> None:
        super().__init__(parent, title, *body, accept=accept)
        self._controller = controller

    def act(self, sitting: Sitting) -> str | None:
        raise NotImplementedError

    def accept(self) -> None:
        refusals = []

        def operation(sitting: Sitting) -> str | None:
            try:
                return self.act(sitting)
            except HandcapError as error:
                refusals.append(error.message)
                return None

        self._controller.run(operation)
        if refusals:
            self.say(refusals[0])
            styled(self.remark, "error")
        else:
            super().accept()


class Lines(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        styled(self, "lines", name)
        self.setMinimumSize(620, 220)

    def show_lines(self, lines: Iterable[str]) -> None:
        self.setPlainText("\n".join(lines))


def tell(parent: QWidget, title: str, summary: str, details: Iterable[str]) -> None:
    lines = Lines(title)
    lines.show_lines(details)
    dialog = Dialog(parent, title, label(summary, wrap=True), (lines, 1), accept="Close", cancel="")
    lines.setVisible(bool(lines.toPlainText()))
    dialog.ask()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
    for name, field in rows:
        layout.addRow(name, field)
        if isinstance(field, QWidget):
            field.setAccessibleName(name.replace("&", ""))
    return layout
