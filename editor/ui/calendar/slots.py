"""What the month and the week share: a cursor over the slots, and moving boards between days."""

import datetime as dt
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QColor,
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from editor.desk.schedule.calendar import Cell, Glance
from editor.games.protocol import DIFFICULTIES
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named, tooltip
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import RIGHT

A_WEEK = 7
Days = Mapping[dt.date, Sequence[Glance]]
_Key = Qt.Key


def draw_card(painter: QPainter, area: QRect, face: str, *, is_ringed: bool) -> None:
    colours = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(face))
    painter.setPen(QPen(QColor(colours.accent if is_ringed else colours.line), 1 + is_ringed / 2))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


def draw_difficulty(painter: QPainter, line: QRect, slot: Glance) -> int:
    """Draws rising bars at a line's right end, and an arrow if off the curve. Returns the width."""
    if slot.difficulty is None:
        return 0
    colours, level = theme.colours(), [*map(str, DIFFICULTIES)].index(slot.difficulty)
    ink = colours.warning if slot.off_curve else colours.muted
    for bar in range(len(DIFFICULTIES)):
        height = 4 + 3 * bar
        box = QRect(line.right() - 10 + 4 * bar, line.center().y() + 6 - height, 3, height)
        fill_rounded(painter, box, ink if bar <= level else colours.line, 1)
    if slot.off_curve:
        arrow = "↑" if slot.off_curve > 0 else "↓"
        draw_text(painter, line.adjusted(0, 0, -13, 0), arrow, ink, 11, RIGHT, bold=True)
    return 26 if slot.off_curve else 15


class SlotGrid(QWidget):
    """Days of slots, worked by mouse or keyboard. A subclass lays them out and paints them."""

    cell_activated = Signal(Cell)
    cell_moved = Signal(Cell, dt.date)
    cursor_moved = Signal()  # or a board has been picked up or let go
    range_left = Signal(dt.date)  # the cursor has left the days that are shown

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self.days: Days = {}
        self.day, self.place = dt.date.min, 0  # the cursor: a day, and a mode's place in it
        self.dragged: Cell | None = None
        self.today = dt.date.min
        self._pressed: tuple[QPoint, Cell] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def day_area(self, day: dt.date) -> QRect:
        raise NotImplementedError

    def slot_area(self, day: dt.date, place: int) -> QRect:
        raise NotImplementedError

    def step_down(self, step: int) -> None:
        """Moves the cursor for the Down key, or with -1 for Up."""
        raise NotImplementedError

    @property
    def current(self) -> Glance:
        return self.days[self.day][self.place]

    def show_days(self, days: Days, today: dt.date, day: dt.date, place: int) -> None:
        self.days, self.today = days, today
        self.go_to(day, place)

    def go_to(self, day: dt.date, place: int | None = None) -> None:
        self.place = self.place if place is None else place
        if day not in self.days:
            self.range_left.emit(day)
            return
        self.day, self.place = day, self.place % len(self.days[day])
        self.setAccessibleDescription(str(self.current))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Focus))
        self.cursor_moved.emit()
        self.update()

    def _at(self, point: QPoint) -> tuple[dt.date | None, int | None]:
        """The day and the slot under a point."""
        day = next((day for day in self.days if self.day_area(day).contains(point)), None)
        if day is None:
            return None, None
        places = range(len(self.days[day]))
        return day, next((p for p in places if self.slot_area(day, p).contains(point)), None)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        day, place = self._at(event.pos())
        slots = self.days[day] if day else []
        text = "\n".join(map(str, slots if place is None else [slots[place]]))
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        day, place = self._at(event.position().toPoint())
        self._pressed = None
        if day and event.button() is Qt.MouseButton.LeftButton:
            self.go_to(day, None if self.dragged else place)
            if self.dragged:
                self._drop()
            elif place is not None:
                self._pressed = event.position().toPoint(), self.current.cell

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and self._pressed[1].state != "empty":
            start, cell = self._pressed
            point = event.position().toPoint()
            if self.dragged or (point - start).manhattanLength() > QApplication.startDragDistance():
                self._pick_up(cell)
                self.go_to(self._at(point)[0] or cell.date)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self.dragged:
            self._drop()
        elif pressed and self._at(event.position().toPoint())[0] == pressed[1].date:
            self.cell_activated.emit(pressed[1])

    def _pick_up(self, cell: Cell | None) -> None:
        self.dragged = cell
        self._pressed = self._pressed if cell else None
        self.setCursor(Qt.CursorShape.ClosedHandCursor if cell else Qt.CursorShape.ArrowCursor)
        self.cursor_moved.emit()
        self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pick_up(None)

    def _drop(self) -> None:
        cell = self.dragged
        self._pick_up(None)
        if cell and cell.date != self.day:
            self.cell_moved.emit(cell, self.day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = event.key(), self.current.cell
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self.go_to(self.day + dt.timedelta(1 if key == _Key.Key_Right else -1))
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self.step_down(1 if key == _Key.Key_Down else -1)
        elif 0 <= key - _Key.Key_1 < min(len(self.days[self.day]), 9) and not self.dragged:
            self.go_to(self.day, key - _Key.Key_1)
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter) and self.dragged:
            self._drop()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.cell_activated.emit(cell)
        elif key in (_Key.Key_Space, _Key.Key_Escape):
            self._pick_up(cell if key == _Key.Key_Space and cell.state != "empty" else None)
        else:
            super().keyPressEvent(event)
