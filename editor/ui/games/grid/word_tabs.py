"""The tabs over the word table, each with its count."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from editor.ui.games.grid.word_query import Tab
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named
from editor.ui.widgets.painting import Ground, Widths, ink, pointer_in

_GAP, _UNDERLINE = 11, 2  # as the style sheet gives a tab


def _room(count: str) -> str:
    return " " + re.sub(r"\d", "0", count.zfill(2))


class WordTabs(QTabBar):
    """On one board a tab widens if its count needs it, and never narrows, so that tabs stay put."""

    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        named(self, "Which words")
        self._counts, self._rooms = [""] * len(Tab), [""] * len(Tab)
        self._ground, self._widths = Ground(self), Widths(theme.font(13))
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for tab in Tab:
            self.addTab(tab.value)

    def make_room_for(self, counts: Sequence[int]) -> None:
        """For another board."""
        for index, count in enumerate(counts):
            self._set_room(index, _room(f"{count:,}"))

    def _set_room(self, index: int, room: str) -> None:
        if room != self._rooms[index]:
            self._rooms[index] = room
            self.setTabText(index, self.tabText(index))  # to have it measured again

    def show_counts(self, counts: Sequence[int]) -> None:
        before, self._counts = self._counts, [f"{count:,}" for count in counts]
        for index, (was, count) in enumerate(zip(before, self._counts, strict=True)):
            if count != was:
                self.setAccessibleTabName(index, f"{self.tabText(index)} {count}")
                self.update(self.tabRect(index))
                self._set_room(index, max(self._rooms[index], _room(count), key=len))

    def tabSizeHint(self, index: int) -> QSize:
        room = self.fontMetrics().horizontalAdvance(self._rooms[index])
        return super().tabSizeHint(index) + QSize(room, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        stale, colours, current = event.region(), theme.colours(), self.currentIndex()
        hovered = self.tabAt(pointer) if (pointer := pointer_in(self)) else None
        with QPainter(self) as painter:
            self._ground.fill(painter, event.rect())
            painter.setFont(theme.font(13))
            for index, tab in enumerate(Tab):
                if not stale.intersects(whole := self.tabRect(index)):
                    continue
                area = whole.adjusted(0, 0, -_GAP, -_UNDERLINE)
                if index == current:
                    painter.fillRect(area.adjusted(0, 0, 0, _UNDERLINE), ink(colours.accent))
                    self._ground.fill(painter, area)
                    if self.hasFocus():
                        painter.fillRect(area, ink(colours.accent_soft))
                colour = colours.text if index in (current, hovered) else colours.muted
                text = f"{tab.value} {self._counts[index]}"
                # Not `draw_text`, which would shape and keep a count that the next move changes.
                painter.setPen(ink(colour))
                baseline = area.top() + self._widths.baseline_in(area.height())
                painter.drawText(QPointF(area.left() + 1, baseline), text)
