"""A board's checks. Choosing one shows the words or tiles that it is about."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from editor.games.protocol import Check, Level
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled
from editor.ui.widgets.painting import (
    Ground,
    ScrollBar,
    Widths,
    draw_text,
    fill_rounded,
    ink,
    paragraph,
    pointer_in,
)
from editor.ui.widgets.theme import CENTRE

_ICON, _INDENT, _PADDING = 15, 26, 2
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_Row = tuple[Level | None, str]


def _rows_of(checks: Sequence[Check]) -> list[_Row]:
    rows: list[_Row] = [(check.level, check.message) for check in checks]
    is_clear = all(check.level is Level.NOTE for check in checks)
    return [(None, "Nothing to warn about. Ready to approve."), *rows] if is_clear else rows


@functools.cache
def _icon(level: Level | None, colours: theme.Colours, ratio: float) -> QPixmap:
    side = round(_ICON * ratio)
    mark, colour, radius = {
        Level.ERROR: ("✗", colours.danger, side / 5),
        Level.WARNING: ("!", colours.warning, side / 2),
        Level.NOTE: ("i", colours.faint, side / 2),
        None: ("✓", colours.accent, side / 2),
    }[level]
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        fill_rounded(painter, QRect(0, 0, side, side), colour, radius)
        draw_text(painter, picture.rect(), mark, colours.window, side * 0.68, CENTRE, bold=True)
    picture.setDevicePixelRatio(ratio)
    return picture


class ChecksList(QListWidget):
    """It measures and paints its own rows, since the style would shape each one many times."""

    chosen = Signal(Check)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "Checks")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBar(ScrollBar())
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._ground = Ground(self.viewport())
        self._checks: Sequence[Check] = ()
        self._rows: list[_Row] = []
        self._heights: list[int] = []
        self._text_width = 0
        self._widths = Widths(theme.font(13))
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_checks(self, checks: Sequence[Check]) -> None:
        before, self._checks, self._rows = self._rows, checks, _rows_of(checks)
        while self.count() > len(self._rows):
            self.takeItem(len(self._rows))
        self.addItems([""] * (len(self._rows) - self.count()))
        changed = [at for at, row in enumerate(self._rows) if before[at : at + 1] != [row]]
        with QSignalBlocker(self.model()):  # or every row is laid out again for each
            for at in changed:
                (level, text), item = self._rows[at], self.item(at)
                item.setText(text)
                item.setData(_SPOKEN, f"{level}: {text}" if level else text)
        self._measure()
        areas = self._areas_in(self.viewport().rect())
        for at in areas.keys() & changed:
            self.viewport().update(areas[at])

    def _measure(self) -> None:
        heights = [self._height(text) for _, text in self._rows]
        if heights != self._heights:
            with QSignalBlocker(self.model()):
                for at, height in enumerate(heights):
                    if self._heights[at : at + 1] != [height]:
                        self.item(at).setSizeHint(QSize(_INDENT, height))
            self._heights = heights
            self.doItemsLayout()

    def _fits_a_line(self, text: str) -> bool:
        """Such a text need not be laid out, which takes longer than drawing it."""
        return "\n" not in text and self._widths.of_letters(text) < self._text_width

    def _height(self, text: str) -> int:
        laid_out = paragraph(" " if self._fits_a_line(text) else text, self._text_width)
        return round(laid_out.height) + 2 * _PADDING

    def _areas_in(self, region: QRect) -> dict[int, QRect]:
        top, width, areas = -self.verticalScrollBar().value(), self.viewport().width(), {}
        first, last = region.top(), region.bottom()
        for at, height in enumerate(self._heights):
            if top <= last and top + height > first:
                areas[at] = QRect(0, top, width, height)
            top += height
        return areas

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._text_width = self.viewport().width() - _INDENT - _PADDING
        self._measure()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, colours, stale = self.viewport(), theme.colours(), event.region()
        lit = [self.row(item) for item in self.selectedItems()]
        if pointer := pointer_in(viewport):
            lit.append(self.indexAt(pointer).row())
        with QPainter(viewport) as painter:
            self._ground.fill(painter, event.rect())
            painter.setFont(theme.font(13))
            for at, area in self._areas_in(event.rect()).items():
                if stale.intersects(area):
                    level, text = self._rows[at]
                    if at in lit:
                        fill_rounded(painter, area, colours.hover, 5)
                    top = area.top() + _PADDING
                    painter.drawPixmap(5, top, _icon(level, colours, self.devicePixelRatioF()))
                    painter.setPen(ink(colours.text))
                    self._paint_text(painter, top, text)

    def _paint_text(self, painter: QPainter, top: int, text: str) -> None:
        if self._fits_a_line(text):
            painter.drawText(QPointF(_INDENT, top + self._widths.metrics.ascent()), text)
        else:
            painter.drawStaticText(_INDENT, top, paragraph(text, self._text_width).glyphs)

    def _choose(self, item: QListWidgetItem) -> None:
        index = self.row(item) - (self.count() - len(self._checks))
        if index >= 0:
            self.chosen.emit(self._checks[index])
