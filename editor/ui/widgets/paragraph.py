"""Text of unknown length, such as a path or a game's own key, shown whole in a narrow place."""

import re
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QLayout, QScrollArea, QSizePolicy

from editor.ui.widgets.basic import Button, frame, named, row, styled

_LONG_RUN = re.compile(r"\S{28,}")
_MAY_BREAK = "\N{ZERO WIDTH SPACE}"


class Paragraph(QLabel):
    """A label that wraps, inside a very long word too, and is hidden while it has no text."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(wordWrap=True)
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self._set(text)
        if not text:
            self.hide()

    def say(self, text: str) -> None:
        self._set(text)
        self.setVisible(bool(text))

    def text(self) -> str:
        return super().text().replace(_MAY_BREAK, "")

    def _set(self, text: str) -> None:
        self.setText(_LONG_RUN.sub(lambda run: _MAY_BREAK.join(run[0]), text))
        self.setAccessibleName(text)


class WrappingButton(Button):
    """A button whose text may be a sentence, and may hold a user's own words."""

    def __init__(self, text: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click)
        named(self, text).setAutoDefault(True)
        self._layout = row(Paragraph(text), margins=(12, 8, 12, 8))
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()


def scrolling(layout: QLayout, name: str) -> QScrollArea:
    """Wraps a column, which then scrolls up and down if it is too long for its place."""
    area = styled(QScrollArea(widgetResizable=True), "bare", name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout, "bare"))
    return area
