"""A few lines of plain text that wrap and scroll, such as a definition."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled
from editor.ui.widgets.painting import Ground, ScrollBar, Shaped, fill_rounded, ink, paragraph


class DefinitionView(QAbstractScrollArea):
    """It shows and scrolls whole lines, and new text never has the window laid out again."""

    def __init__(self, name: str, tone: str = "text") -> None:
        """`tone` names one of the theme's colours."""
        super().__init__()
        styled(self, "bare", name)
        self._text, self._tone = "", tone
        self._ground = Ground(self.viewport())
        self._line_height = round(paragraph(" ", 100).height)
        self._lines_shown = 0
        self.setMinimumHeight(2 * self._line_height)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBar(ScrollBar())
        # A scroll bar that came and went would have the text wrapped again each time.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def sizeHint(self) -> QSize:
        return QSize(200, 3 * self._line_height)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.verticalScrollBar().setValue(0)
            self._fit()
            self.viewport().update()

    def shaped(self, text: str) -> Shaped:
        return paragraph(text, self.viewport().width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lines_shown = max(self.viewport().height() // self._line_height, 1)
        self.verticalScrollBar().setPageStep(self._lines_shown)
        self._fit()

    def _fit(self) -> None:
        lines = round(self.shaped(self._text).height / self._line_height)
        bar = self.verticalScrollBar()
        bar.setMaximum(max(lines - self._lines_shown, 0))
        bar.setEnabled(lines > self._lines_shown)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, height = self.viewport(), self._line_height
        with QPainter(viewport) as painter:
            self._ground.fill(painter, event.rect())
            if self.hasFocus():
                fill_rounded(painter, viewport.rect(), theme.colours().accent_soft, 4)
            painter.setClipRect(0, 0, viewport.width(), self._lines_shown * height)
            painter.setFont(theme.font(13))
            painter.setPen(ink(getattr(theme.colours(), self._tone)))
            top = -self.verticalScrollBar().value() * height
            painter.drawStaticText(0, top, self.shaped(self._text).glyphs)
