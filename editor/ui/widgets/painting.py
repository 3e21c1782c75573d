"""Drawing helpers for the boards, the graphs, the calendar and the delegates' marks."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.ui.widgets import theme
from editor.ui.widgets.theme import LEFT


def draw_text(
    painter: QPainter,
    area: QRect | QRectF,
    text: str,
    colour: str | QColor,
    pixels: float = 13,
    alignment: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> int:
    """Draws a line of plain text, with an ellipsis if it is too wide, and returns its width."""
    painter.setFont(theme.font(pixels, bold=bold))
    painter.setPen(QColor(colour))
    line = painter.fontMetrics().elidedText(
        text.replace("\n", " "), Qt.TextElideMode.ElideRight, round(area.width())
    )
    painter.drawText(QRectF(area), alignment | Qt.TextFlag.TextDontClip, line)
    return painter.fontMetrics().horizontalAdvance(line)


def fill_rounded(
    painter: QPainter, area: QRect | QRectF, colour: str | QColor, radius: float
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def draw_note_mark(painter: QPainter, area: QRect, colour: str) -> None:
    """Draws a speech bubble, which stands for a board's notes."""
    body = QRectF(area).adjusted(0, 0, 0, -area.height() / 4)
    fill_rounded(painter, body, colour, area.height() / 4)
    tail = (0.2, 0.6), (0.2, 1.05), (0.65, 0.6)  # a triangle's corners, as fractions of the area
    painter.drawPolygon(
        [QPointF(area.left() + x * area.width(), area.top() + y * area.height()) for x, y in tail]
    )
