"""Drawing helpers for the boards, the graphs, the calendar and the delegates' marks."""

from PySide6.QtCore import QRect, QRectF, Qt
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
) -> None:
    """Draws one line of plain text, with an ellipsis if it is wider than the area."""
    painter.setFont(theme.font(pixels, bold=bold))
    painter.setPen(QColor(colour))
    line = painter.fontMetrics().elidedText(
        text.replace("\n", " "), Qt.TextElideMode.ElideRight, round(area.width())
    )
    painter.drawText(QRectF(area), alignment | Qt.TextFlag.TextDontClip, line)


def fill_rounded(painter: QPainter, area: QRect, colour: str | QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)
