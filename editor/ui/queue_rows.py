"""The queue's rows: what each says, and how it is drawn."""

from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from editor.desk.listing import QueueEntry, State
from editor.desk.sitting import Sitting
from editor.phrases import full_day
from editor.ui import theme
from editor.ui.painting import CENTRE, RIGHT, draw_text, fill_rounded, pointer_in
from editor.ui.table import NO_PARENT
from editor.ui.widgets import Index, tooltip

_BETWEEN_COUNTS = 10  # milliseconds
_MARKS = {
    State.NEW: "○",
    State.STARTED: "●",
    State.HELD: "II",
    State.APPROVED: "✓",
    State.PROBLEM: "!",
}


def _heading(entry: QueueEntry) -> str:
    return "Needs attention" if entry.state is State.PROBLEM else full_day(entry.date)


class QueueModel(QAbstractListModel):
    """A row is a date's heading, or an entry."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[str | QueueEntry] = []
        self.sitting: Sitting | None = None
        self._listed: list[QueueEntry] = []

    def show(self, sitting: Sitting | None) -> None:
        visible = sitting.visible if sitting else []
        if visible is self._listed:
            return
        self._listed, groups = visible, groupby(visible, _heading)
        rows: list[str | QueueEntry] = []
        for heading, entries in groups:
            rows += [heading, *entries]
        self.sitting = sitting
        if len(rows) == len(self.rows):
            self.rows = rows  # A reset would lose the scroll position.
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.rows[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def name(self, entry: QueueEntry) -> str:
        return (
            self.sitting.desk.catalog.label(entry.mode) if self.sitting and entry.mode else entry.id
        )

    def status(self, entry: QueueEntry) -> str:
        if entry.waits and self.sitting:
            glance = self.sitting.glance(entry.id)
            return self.holder(entry).replace("for the ", "") or str(glance.attention or "")
        return "held" if entry.state is State.HELD else ""

    def holder(self, entry: QueueEntry) -> str:
        """Who the board is with, if not with this editor."""
        assert self.sitting is not None
        claim = self.sitting.claims.get(entry.id)
        if claim and not claim.is_stale:
            return f"with {claim.editor}"
        return "for the producer" if self.sitting.glance(entry.id).awaits_producer else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        item = self.rows[index.row()]
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if isinstance(item, str):
            return item
        to_check = ""
        if item.waits:
            holder = self.holder(item)
            to_check = f", waiting {holder}" if holder else f", {self.status(item) or 0} to check"
        state = f"{item.state.value.lower()}{to_check}"
        text = f"{self.name(item)}, {_heading(item)}: {state}\n{item.detail or item.id}"
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class QueueDelegate(QStyledItemDelegate):
    def __init__(self, model: QueueModel, view: QListView) -> None:
        super().__init__(model)
        self._model, self._view, self._viewport = model, view, view.viewport()
        # A count means solving its board, so counts are made one at a time, between keys.
        self._statuses: dict[str, str] = {}  # as last drawn
        self._uncounted: dict[QueueEntry, None] = {}
        self._next_count = QTimer(self, singleShot=True, interval=_BETWEEN_COUNTS)
        self._next_count.timeout.connect(self._count_one)

    def _status(self, entry: QueueEntry) -> str:
        sitting = self._model.sitting
        if entry.waits and sitting and not sitting.has_glanced(entry.id):
            self._uncounted[entry] = None
            self._next_count.start()
        else:
            self._statuses[entry.id] = self._model.status(entry)
        return self._statuses.get(entry.id, "")

    def _count_one(self) -> None:
        entry = next(iter(self._uncounted))
        del self._uncounted[entry]
        if self._uncounted:
            self._next_count.start()
        if self._viewport.isVisible() and entry in self._model.rows:  # Unseen, they go stale.
            area = self._view.visualRect(self._model.index(self._model.rows.index(entry)))
            if area.intersects(self._viewport.rect()):
                self._model.status(entry)
                self._viewport.repaint(area)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 28)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, colours, area = (
            self._model.rows[index.row()],
            theme.colours(),
            option.rect.adjusted(8, 1, -6, -1),
        )
        if isinstance(item, str):
            draw_text(painter, area.adjusted(8, 6, 0, 0), item, colours.muted, 12, bold=True)
            return
        # Not from `option.state`, since loading QStyle's flags adds to the launch.
        selected, pointer = index == self._view.currentIndex(), pointer_in(self._viewport)
        if selected or (pointer and option.rect.contains(pointer)):
            fill_rounded(painter, area, colours.accent_soft if selected else colours.line, 6)
        if selected and self._view.hasFocus():
            fill_rounded(
                painter,
                QRect(area.left(), area.top() + 5, 3, area.height() - 10),
                colours.accent,
                1,
            )
        mark = {
            State.PROBLEM: colours.danger,
            State.HELD: colours.warning,
            State.NEW: colours.faint,
        }.get(item.state, colours.accent)
        round_mark = item.state in (State.NEW, State.STARTED)
        draw_text(
            painter,
            QRect(area.left() + 4, area.top(), 20, area.height()),
            _MARKS[item.state],
            mark,
            10 if round_mark else 12,
            CENTRE,
            bold=True,
        )
        text = colours.muted if item.state is State.APPROVED else colours.text
        draw_text(
            painter, area.adjusted(28, 0, -34, 0), self._model.name(item), text, bold=selected
        )
        status = self._status(item)
        draw_text(painter, area.adjusted(112, 0, -9, 0), status, colours.muted, 11, RIGHT)
