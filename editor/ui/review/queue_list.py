"""The queue's list: its rows, and what each says."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QMargins, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView

from editor.desk.review.listing import QueueEntry, State
from editor.desk.session import EditorSession
from editor.phrases import full_day
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, styled, tooltip
from editor.ui.widgets.lull import Lull
from editor.ui.widgets.painting import Ground, draw_text, fill_rounded, ink, pointer_in
from editor.ui.widgets.pictures import Pictures
from editor.ui.widgets.table import NO_PARENT
from editor.ui.widgets.theme import CENTRE, RIGHT

ROW_SIZE = QSize(100, 28)
_MARGINS = QMargins(8, 1, 5, 1)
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
        self.session: EditorSession | None = None
        self._listed: list[QueueEntry] = []

    def show(self, session: EditorSession | None) -> None:
        visible = session.visible if session else []
        if visible is self._listed:
            return
        self._listed, groups = visible, groupby(visible, _heading)
        rows: list[str | QueueEntry] = []
        for heading, entries in groups:
            rows += [heading, *entries]
        self.session = session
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
            self.session.desk.catalog.label(entry.mode) if self.session and entry.mode else entry.id
        )

    def status(self, entry: QueueEntry) -> str:
        if entry.waits and self.session:
            summary = self.session.summary(entry.id)
            return self.holder(entry).replace("for the ", "") or str(summary.to_check_count or "")
        return "held" if entry.state is State.HELD else ""

    def holder(self, entry: QueueEntry) -> str:
        """Who the board is with, if not with this editor."""
        assert self.session is not None
        claim = self.session.claims.get(entry.id)
        if claim and not claim.is_stale:
            return f"with {claim.editor}"
        return "for the producer" if self.session.summary(entry.id).awaits_producer else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | QSize | None:
        item = self.rows[index.row()]
        if role == Qt.ItemDataRole.SizeHintRole:
            return ROW_SIZE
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


class _Look(NamedTuple):
    """All of an entry's row but its count, which changes with every move."""

    name: str
    state: State
    selected: bool
    hovered: bool
    focused: bool


class QueueList(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        styled(self, "bare", "Queue")
        self.queue = QueueModel(self)
        self.setModel(self.queue)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._ground, self._pictures = Ground(self.viewport()), Pictures(self)
        # A count means solving its board, so counts are made one at a time, between keys.
        self._statuses: dict[str, str] = {}  # as last drawn
        self._uncounted: dict[QueueEntry, None] = {}
        self._next_count = Lull(self, self._count_one)

    def _status(self, entry: QueueEntry) -> str:
        session = self.queue.session
        if entry.waits and session and not session.has_summary(entry.id):
            self._uncounted[entry] = None
            self._next_count.start()
        else:
            self._statuses[entry.id] = self.queue.status(entry)
        return self._statuses.get(entry.id, "")

    def _count_one(self) -> None:
        entry = next(iter(self._uncounted))
        del self._uncounted[entry]
        if self._uncounted:
            self._next_count.start()
        if self.viewport().isVisible() and entry in self.queue.rows:  # Unseen, they go stale.
            area = self.visualRect(self.queue.index(self.queue.rows.index(entry)))
            if area.intersects(self.viewport().rect()):
                self.queue.status(entry)
                self.viewport().repaint(area)

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, stale, height = self.viewport(), event.rect(), ROW_SIZE.height()
        current, pointer = self.currentIndex().row(), pointer_in(viewport)
        scrolled, rows = self.verticalOffset(), self.queue.rows
        first, last = ((y + scrolled) // height for y in (stale.top(), stale.bottom()))
        with QPainter(viewport) as painter:
            self._ground.fill(painter, stale)
            for at, item in enumerate(rows[first : last + 1], first):
                whole = QRect(0, at * height - scrolled, viewport.width(), height)
                is_hovered = pointer is not None and whole.contains(pointer)
                self._paint_row(painter, whole, item, at == current, is_hovered)

    def _paint_row(
        self, painter: QPainter, whole: QRect, item: str | QueueEntry, selected: bool, hovered: bool
    ) -> None:
        muted, area = theme.colours().muted, whole.marginsRemoved(_MARGINS)
        if isinstance(item, str):
            draw_text(painter, area.adjusted(8, 6, 0, 0), item, muted, 12, bold=True)
            return
        look = _Look(self.queue.name(item), item.state, selected, hovered, self.hasFocus())
        picture = self._pictures.get(look, area.size(), partial(_paint_entry, look, area.size()))
        painter.drawPixmap(area.topLeft(), picture)
        draw_text(painter, area.adjusted(112, 0, -9, 0), self._status(item), muted, 11, RIGHT)


def _paint_entry(look: _Look, size: QSize, painter: QPainter) -> None:
    colours, area = theme.colours(), QRect(0, 0, size.width(), size.height())
    painter.fillRect(area, ink(colours.sidebar))  # Text is sharper on a solid ground.
    if look.selected or look.hovered:
        fill_rounded(painter, area, colours.accent_soft if look.selected else colours.line, 6)
    if look.selected and look.focused:
        fill_rounded(painter, QRect(0, 5, 3, area.height() - 10), colours.accent, 1)
    tone = {
        State.PROBLEM: colours.danger,
        State.HELD: colours.warning,
        State.NEW: colours.faint,
    }.get(look.state, colours.accent)
    pixels = 10 if look.state in (State.NEW, State.STARTED) else 12
    mark = QRect(4, 0, 20, area.height())
    draw_text(painter, mark, _MARKS[look.state], tone, pixels, CENTRE, bold=True)
    colour = colours.muted if look.state is State.APPROVED else colours.text
    draw_text(painter, area.adjusted(28, 0, -34, 0), look.name, colour, bold=look.selected)
