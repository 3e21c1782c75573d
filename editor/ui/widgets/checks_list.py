"""The list of a board's checks. Activating one shows the words or tiles that it is about."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from editor.games.protocol import Check, Level
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, show_whole_lines, styled
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE

_LEVEL_ROLE = Qt.ItemDataRole.UserRole
_ALL_CLEAR = "Nothing to warn about. Ready to approve."
_BADGE_SIZE = 15
_LINE_HEIGHT = 20
# Each level's badge: its symbol, colour and corner radius. The all-clear has the level "".
_BADGES = {
    Level.ERROR.value: ("✗", "danger", 3),
    Level.WARNING.value: ("!", "warning", _BADGE_SIZE / 2),
    Level.NOTE.value: ("i", "faint", _BADGE_SIZE / 2),
    "": ("✓", "accent", _BADGE_SIZE / 2),
}


class _BadgeDelegate(QStyledItemDelegate):
    """Puts a badge for the check's level beside the first line of its message."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.decorationSize = QSize(_BADGE_SIZE + 2, _BADGE_SIZE)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Rounds a row's height to whole lines, so that the list can end without cutting one."""
        size = super().sizeHint(option, index)
        lines = max(round(size.height() / option.fontMetrics.height()), 1)
        return QSize(size.width(), lines * _LINE_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        symbol, tone, radius = _BADGES[index.data(_LEVEL_ROLE)]
        lines = option.rect.height() // _LINE_HEIGHT
        text_top = (option.rect.height() - lines * option.fontMetrics.height()) // 2
        badge = QRect(
            option.rect.left() + 5, option.rect.top() + text_top, _BADGE_SIZE, _BADGE_SIZE
        )
        painter.save()
        fill_rounded(painter, badge, theme.colour(tone), radius)
        draw_text(painter, badge, symbol, theme.colours().window, 10, CENTRE, bold=True)
        painter.restore()


class ChecksList(QListWidget):
    """A board's checks, one to a row, after an all-clear if none is an error or a warning."""

    check_activated = Signal(Check)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "checks", "Checks")
        self.setItemDelegate(_BadgeDelegate(self))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(_LINE_HEIGHT)
        self._checks: list[Check | None] = []  # one for each row; None is the all-clear
        self.itemClicked.connect(self._activate)
        self.itemActivated.connect(self._activate)

    def show_checks(self, checks: Sequence[Check]) -> None:
        """Fills the list in place, so that it keeps its selection and scroll position."""
        is_clear = all(check.level is Level.NOTE for check in checks)
        self._checks = [None, *checks] if is_clear else [*checks]
        while self.count() > len(self._checks):
            self.takeItem(len(self._checks))
        while self.count() < len(self._checks):
            self.addItem("")
        for row, check in enumerate(self._checks):
            level, text = (check.level.value, check.message) if check else ("", _ALL_CLEAR)
            item = self.item(row)
            item.setText(text)
            item.setData(_LEVEL_ROLE, level)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{level}: {text}" if level else text)
        self.scheduleDelayedItemsLayout()  # A new message may wrap differently.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        show_whole_lines(self, _LINE_HEIGHT)

    def _activate(self, item: QListWidgetItem) -> None:
        if check := self._checks[self.row(item)]:
            self.check_activated.emit(check)
