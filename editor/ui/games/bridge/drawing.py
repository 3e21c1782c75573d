"""Draws a bridge's words, links and scores, for the panel and the puzzle view."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen

from editor.ui.widgets import theme
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE

_SMALLEST_FONT = 9


def draw_word(
    painter: QPainter,
    area: QRect,
    word: str,
    kind: str,
    pixels: int = 13,
    *,
    ring: int = 0,
) -> None:
    """Draws a word in a box, in a smaller font than `pixels` if it would not fit.

    `kind` is "anchor" (the start or the target), "stone" (a word of the main route), "plain" (a
    word of another route), "unknown" (a gap still to fill) or "refused". `ring` is the thickness of
    an outline that shows selection, or 0 for none.
    """
    colours = theme.colours()
    fill, edge, ink = {
        "anchor": (colours.accent, colours.accent, colours.on_accent),
        "stone": (colours.accent_soft, colours.accent_soft, colours.text),
        "plain": (colours.surface, colours.edge, colours.text),
        "unknown": (colours.surface, colours.faint, colours.muted),
        "refused": (colours.danger_soft, colours.danger, colours.danger),
    }[kind]
    style = Qt.PenStyle.DashLine if kind == "unknown" else Qt.PenStyle.SolidLine
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), 1, style))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    if ring:
        painter.setPen(QPen(QColor(colours.accent), ring))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(area).adjusted(-2.5, -2.5, 2.5, 2.5), 10, 10)
    text = word.upper()
    inner = area.adjusted(5, 0, -5, 0)
    is_bold = kind in ("anchor", "stone")
    while (
        pixels > _SMALLEST_FONT
        and QFontMetrics(theme.font(pixels, bold=is_bold)).horizontalAdvance(text) >= inner.width()
    ):
        pixels -= 1
    draw_text(painter, inner, text, ink, pixels, CENTRE, bold=is_bold)


def draw_line(
    painter: QPainter,
    start: QPointF,
    end: QPointF,
    colour: str,
    width: float,
    *,
    dashed: bool = False,
) -> None:
    """Draws a curve that is level at both ends, so that lines to several rows fan out."""
    middle = (start.x() + end.x()) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(path, QPen(QColor(colour), width, style))


def draw_score(painter: QPainter, centre: QPointF, text: str, colour: str) -> None:
    """Draws a link's score on a patch of background, which hides the line behind it."""
    width = QFontMetrics(theme.font(11)).horizontalAdvance(text) + 8
    area = QRect(round(centre.x() - width / 2), round(centre.y()) - 8, width, 16)
    fill_rounded(painter, area, theme.colours().surface, 4)
    draw_text(painter, area, text, colour, 11, CENTRE)
