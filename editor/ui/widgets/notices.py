"""Messages in the window: a whole page, a banner and a toast."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    column,
    label,
    row,
    styled,
)
from editor.ui.widgets.theme import CENTRE


class MessagePage(QWidget):
    """A page in place of a board, which says what is going on and what to do next."""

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
        # In the top bar, between the views and the menus, where it hides nothing that is worked on.
        self.move((window.width() - width) // 2 - 24, 3)
        self.show()
        self.raise_()
        self._timer.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
