"""The tabs over the word table, each with its count."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from editor.ui import theme
from editor.ui.painting import Ground, draw_text, ink, pointer_in
from editor.ui.panels.grid.word_query import Tab
from editor.ui.widgets import named

_GAP, _UNDERLINE = 11, 2  # as the style sheet gives a tab


def _room(count: str) -> str:
    return " " + re.sub(r"\d", "0", count)


class WordTabs(QTabBar):
    """A tab keeps its width until its count gains or loses a digit, so a move shifts nothing."""

    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        named(self, "Which words")
        self._counts = [""] * len(Tab)
        self._ground = Ground(self)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for tab in Tab:
            self.addTab(tab.value)

    def show_counts(self, counts: Sequence[int]) -> None:
        before, self._counts = self._counts, [f"{count:,}" for count in counts]
        for index, (was, count) in enumerate(zip(before, self._counts, strict=True)):
            if count != was:
                self.setAccessibleTabName(index, f"{self.tabText(index)} {count}")
                if len(count) == len(was):
                    self.update(self.tabRect(index))
                else:
                    self.setTabText(index, self.tabText(index))  # to have it measured again

    def tabSizeHint(self, index: int) -> QSize:
        room = self.fontMetrics().horizontalAdvance(_room(self._counts[index]))
        return super().tabSizeHint(index) + QSize(room, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        stale, colours, current = event.region(), theme.colours(), self.currentIndex()
        hovered = self.tabAt(pointer) if (pointer := pointer_in(self)) else None
        with QPainter(self) as painter:
            self._ground.fill(painter, event.rect())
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
                draw_text(painter, area.adjusted(1, 0, _GAP, 0), text, colour)
