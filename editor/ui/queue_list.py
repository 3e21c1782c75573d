"""Draws the queue's rows."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMargins, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView

from editor.desk.listing import QueueEntry, State
from editor.ui import theme
from editor.ui.lull import Lull
from editor.ui.painting import CENTRE, RIGHT, Ground, draw_text, fill_rounded, ink, pointer_in
from editor.ui.pictures import Pictures
from editor.ui.queue_rows import ROW_SIZE, QueueModel
from editor.ui.widgets import styled

_MARGINS = QMargins(8, 1, 5, 1)
_MARKS = {
    State.NEW: "○",
    State.STARTED: "●",
    State.HELD: "II",
    State.APPROVED: "✓",
    State.PROBLEM: "!",
}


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
        sitting = self.queue.sitting
        if entry.waits and sitting and not sitting.has_glanced(entry.id):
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
