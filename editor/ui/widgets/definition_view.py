"""A read-only view of a few lines of plain text, such as a definition."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetricsF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QPlainTextEdit

from editor.ui.widgets.basic import TEXT_PADDING, show_whole_lines, styled


class DefinitionView(QPlainTextEdit):
    """Plain text that wraps and scrolls, and never shows part of a line."""

    def __init__(self, name: str, *, is_muted: bool = False) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        styled(self, "definition", name).setProperty("muted", is_muted)
        self.document().setDocumentMargin(0)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        self.viewport().unsetCursor()
        self._line_height = math.ceil(QFontMetricsF(self.font()).height())
        self.setMinimumHeight(2 * self._line_height + TEXT_PADDING)

    def sizeHint(self) -> QSize:
        return QSize(200, 3 * self._line_height + TEXT_PADDING)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        if text != self.toPlainText():  # The same text keeps its scroll position.
            self.setPlainText(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        show_whole_lines(self, self._line_height, TEXT_PADDING)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Skips QPlainTextEdit's handler, which would zoom the text while Ctrl is held.
        QAbstractScrollArea.wheelEvent(self, event)
