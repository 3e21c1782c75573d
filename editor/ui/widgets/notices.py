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

_TOAST_MILLISECONDS = 12_000
_TOAST_PADDING = 48
_WIDEST_TOAST = 560


class MessagePage(QWidget):
    """A page in place of a board, which says what is going on and what to do next."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.title = label(role="title")
        self.text = label(role="muted", wrap=True)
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
        """Shows a message. Of the page's buttons, only the `offered` ones are shown."""
        self.title.setText(title)
        self.text.setText(text)
        for button in self._buttons:
            button.setVisible(button in offered)


class Banner(QFrame):
    """A strip with a lasting message and its buttons. It is hidden while it has no text."""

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
    """An error message that goes away after a few seconds, or when it is clicked.

    It floats over the window, so that showing it moves nothing.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        styled(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MILLISECONDS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        width = min(self.fontMetrics().horizontalAdvance(text) + _TOAST_PADDING, _WIDEST_TOAST)
        self.resize(width, self.heightForWidth(width))
        # In the top bar, between the views and the menus, where it hides nothing that is worked on.
        self.move((self.window().width() - width) // 2 - 24, 3)
        self.show()
        self.raise_()
        self._timer.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
