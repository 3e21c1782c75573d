"""A board's checks. Choosing one shows the words or tiles that it is about."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from editor.games.protocol import Check, Level
from editor.ui import theme
from editor.ui.widgets import CENTRE, Index, draw_text, fill_rounded, styled

_ICON = 15


@functools.cache
def _icon(level: Level | None, colours: theme.Colours) -> QIcon:
    side = 4 * _ICON
    mark, colour, radius = {
        Level.ERROR: ("✗", colours.danger, side / 5),
        Level.WARNING: ("!", colours.warning, side / 2),
        Level.NOTE: ("i", colours.faint, side / 2),
        None: ("✓", colours.accent, side / 2),
    }[level]
    picture = QPixmap(side, side)
    picture.fill(QColor(0, 0, 0, 0))
    with QPainter(picture) as painter:
        fill_rounded(painter, QRect(0, 0, side, side), colour, radius)
        draw_text(painter, picture.rect(), mark, colours.window, side * 0.68, CENTRE, bold=True)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


class ChecksList(QListWidget):
    chosen = Signal(Check)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "Checks")
        self.setWordWrap(True)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._checks: Sequence[Check] = ()
        self._drawn_in: theme.Colours | None = None
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_checks(self, checks: Sequence[Check]) -> None:
        if (checks, theme.colours()) == (self._checks, self._drawn_in):
            return
        before = self._rows() if theme.colours() is self._drawn_in else []
        self._checks, self._drawn_in = checks, theme.colours()
        rows = self._rows()
        is_reshaped = self.count() != len(rows)
        while self.count() > len(rows):
            self.takeItem(len(rows))
        for index, (level, text) in enumerate(rows):
            if before[index : index + 1] != [(level, text)] or index == self.count():
                item = self.item(index) or QListWidgetItem(self)
                if index >= len(before) or before[index][0] is not level:
                    item.setIcon(_icon(level, self._drawn_in))
                item.setText(text)
                item.setData(
                    Qt.ItemDataRole.AccessibleTextRole, f"{level}: {text}" if level else text
                )
                is_reshaped = is_reshaped or not self._fits(self.indexFromItem(item))
        if is_reshaped:
            self.scheduleDelayedItemsLayout()
        if self.isVisible():
            self.executeDelayedItemsLayout()  # Left to its timer, it has the window painted twice.

    def _fits(self, index: QModelIndex) -> bool:
        wanted, room = self.sizeHintForIndex(index), self.rectForIndex(index)
        return wanted.height() == room.height() and wanted.width() <= room.width()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Does not measure every row again, as a list would: `show_checks` sees to that."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def _rows(self) -> list[tuple[Level | None, str]]:
        rows: list[tuple[Level | None, str]] = [
            (check.level, check.message) for check in self._checks
        ]
        is_clear = all(check.level is Level.NOTE for check in self._checks)
        return [(None, "Nothing to warn about. Ready to approve."), *rows] if is_clear else rows

    def _choose(self, item: QListWidgetItem) -> None:
        index = self.row(item) - (self.count() - len(self._checks))
        if index >= 0:
            self.chosen.emit(self._checks[index])
