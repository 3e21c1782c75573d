"""The queue by date and mode, with its filters."""

from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from editor.desk.listing import QueueEntry, QueueFilter, State
from editor.desk.sitting import Sitting
from editor.phrases import full_day
from editor.ui import theme
from editor.ui.choice import Choice
from editor.ui.controller import Controller
from editor.ui.table import NO_PARENT
from editor.ui.widgets import (
    CENTRE,
    RIGHT,
    STRETCH,
    Index,
    column,
    draw_text,
    fill_rounded,
    label,
    row,
    styled,
    tooltip,
)

_MARKS = {
    State.NEW: "○",
    State.STARTED: "●",
    State.HELD: "II",
    State.APPROVED: "✓",
    State.PROBLEM: "!",
}


def _heading(entry: QueueEntry) -> str:
    return "Needs attention" if entry.state is State.PROBLEM else full_day(entry.date)


class _QueueModel(QAbstractListModel):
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


class _QueueDelegate(QStyledItemDelegate):
    def __init__(self, model: _QueueModel) -> None:
        super().__init__(model)
        self._model = model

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
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            fill_rounded(painter, area, colours.accent_soft if selected else colours.line, 6)
        if option.state & QStyle.StateFlag.State_HasFocus:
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
        draw_text(
            painter,
            area.adjusted(112, 0, -9, 0),
            self._model.status(item),
            colours.muted,
            11,
            RIGHT,
        )


class QueuePane(QFrame):
    left = Signal()  # the person is done with the queue, and the board should have the keys

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        styled(self, "sidebar")
        self._controller = controller
        self._refreshing = False
        self._filtered_from: object = None
        self._others_drawn_from: object = None
        self._selected_status = ""
        self._selected: QueueEntry | None = None
        self._waiting = label(role="muted")
        self.dates, self.modes, self.states = (
            Choice("Filter by date"),
            Choice("Filter by mode"),
            Choice("Filter by state"),
        )
        self.list = styled(QListView(uniformItemSizes=True), "bare", "Queue")
        self.list.setMouseTracking(True)
        self._model = _QueueModel(self.list)
        self.list.setModel(self._model)
        self.list.setItemDelegate(_QueueDelegate(self._model))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.selectionModel().currentChanged.connect(self._picked)
        self.list.clicked.connect(self.left)
        self.list.activated.connect(self.left)
        for choice in (self.dates, self.modes, self.states):
            choice.activated.connect(self._filtered)
        title = row(label("Queue", "heading"), STRETCH, self._waiting, margins=(4, 0, 2, 4))
        top = column(
            title,
            self.dates,
            row(self.modes, self.states, spacing=6),
            spacing=6,
            margins=(12, 16, 12, 0),
        )
        self.setLayout(column(top, (self.list, 1), spacing=4))
        self.setMinimumWidth(228)

    def refresh(self) -> None:
        sitting = self._controller.sitting
        self.setEnabled(sitting is not None)
        self._refreshing = True
        self._model.show(sitting)
        self._show_filters(sitting)
        selected = sitting.selected if sitting else None
        index = self._model.index(self._model.rows.index(selected)) if selected else QModelIndex()
        # The list follows the selection only when it moves, so that it can be scrolled freely.
        self.list.setAutoScroll(False)
        self.list.setCurrentIndex(index)
        self.list.setAutoScroll(True)
        if selected != self._selected:
            in_sight = self.list.viewport().rect().contains(self.list.visualRect(index).center())
            hint = self.list.ScrollHint
            self.list.scrollTo(index, hint.EnsureVisible if in_sight else hint.PositionAtCenter)
        # An edit changes its own row only; other rows follow the rulings and the claims.
        others = sitting and (sitting.entries, sitting.desk.context, sitting.claims, sitting.filter)
        status = self._model.status(selected) if selected else ""
        if others != self._others_drawn_from:
            self.list.viewport().update()
        elif status != self._selected_status:
            self.list.update(index)
        self._selected_status = status
        self._selected, self._others_drawn_from = selected, others
        self._refreshing = False

    def _show_filters(self, sitting: Sitting | None) -> None:
        entries, chosen = (sitting.entries, sitting.filter) if sitting else ([], QueueFilter())
        if (entries, chosen) == self._filtered_from:
            return
        self._filtered_from = entries, chosen
        every = sitting.desk.catalog.modes.values() if sitting else ()
        in_use = {chosen.mode, *(entry.mode for entry in entries)}
        modes = [mode for mode in every if not mode.is_optional or mode.name in in_use]
        dates = sorted(filter(None, {chosen.date, *(entry.date for entry in entries)}))
        self.dates.offer(
            {None: "All dates", **{date: full_day(date) for date in dates}}, chosen.date
        )
        self.modes.offer(
            {None: "All modes", **{mode.name: mode.label for mode in modes}}, chosen.mode
        )
        self.states.offer(
            {None: "Any state", **{state: state.value for state in State}}, chosen.state
        )
        self._waiting.setText(f"{sum(entry.waits for entry in entries):,} waiting")

    def _picked(self, index: QModelIndex) -> None:
        entry = self._model.rows[index.row()] if index.isValid() else None
        if isinstance(entry, QueueEntry) and not self._refreshing:
            self._controller.run(lambda sitting: sitting.select(entry.id), picks=True)

    def _filtered(self) -> None:
        wanted = QueueFilter(self.dates.value, self.modes.value, self.states.value)
        self._controller.run(lambda sitting: sitting.set_filter(wanted), picks=True)
