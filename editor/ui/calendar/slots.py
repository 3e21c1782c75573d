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
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named, tooltip
from editor.ui.widgets.painting import draw_note_mark, draw_text

A_WEEK = 7
Days = Mapping[dt.date, Sequence[Glance]]
_Key = Qt.Key


def draw_card(painter: QPainter, area: QRect, face: str, *, is_ringed: bool) -> None:
    colours = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(face))
    if is_ringed:
        painter.setPen(QPen(QColor(colours.accent), 1.5))
    else:
        painter.setPen(QPen(QColor(colours.line), 1.0))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


def draw_difficulty(painter: QPainter, line: QRect, slot: Glance, side: Qt.AlignmentFlag) -> int:
    """Writes a board's difficulty at one end of a line, and returns the width used."""
    ink = theme.colour("warning" if slot.off_curve else "muted")
    return draw_text(painter, line, slot.difficulty_text, ink, 11, side) + 4


def draw_state(painter: QPainter, line: QRect, slot: Glance, text: str, tone: str) -> None:
    """Writes a slot's state, with a speech bubble after it if the board has notes."""
    if slot.notes:
        bubble = QRect(line.right() - 9, line.center().y() - 4, 10, 10)
        draw_note_mark(painter, bubble, theme.colours().warning)
        line = line.adjusted(0, 0, -11, 0)
    draw_text(painter, line, text, theme.colour(tone), 11)


class SlotGrid(QWidget):
    """A grid of days, each with a slot for every mode. A subclass lays it out and paints it.

    The cursor is on one slot: `day`, and `place`, the mode's index among that day's slots. A board
    is moved by dragging it, or by pressing Space to pick it up and again to drop it. The grid
    changes nothing in the workspace; it only emits signals.
    """

    cell_activated = Signal(Cell)
    cell_moved = Signal(Cell, dt.date)
    cursor_moved = Signal()  # It is also emitted when a board is picked up or let go.
    range_left = Signal(dt.date)  # Asks the view to show a day that is outside `days`.

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self.days: Days = {}
        self.day = dt.date.min
        self.place = 0
        self.dragged: Cell | None = None  # the slot whose board has been picked up
        self.today = dt.date.min
        self._pressed: tuple[QPoint, Cell] | None = None  # where the mouse button went down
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
        self.days = days
        self.today = today
        self.go_to(day, place)

    def go_to(self, day: dt.date, place: int | None = None) -> None:
        """Moves the cursor. Without a `place`, it stays on the same mode."""
        if place is not None:
            self.place = place
        if day not in self.days:
            self.range_left.emit(day)
            return
        self.day = day
        self.place %= len(self.days[day])
        self.setAccessibleDescription(str(self.current))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Focus))
        self.cursor_moved.emit()
        self.update()

    def _at(self, point: QPoint) -> tuple[dt.date | None, int | None]:
        """Returns the day and the slot's place under a point, each None if there is none."""
        for day, slots in self.days.items():
            if self.day_area(day).contains(point):
                for place in range(len(slots)):
                    if self.slot_area(day, place).contains(point):
                        return day, place
                return day, None
        return None, None

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        day, place = self._at(event.pos())
        slots = self.days[day] if day else []
        if place is not None:
            slots = [slots[place]]
        text = "\n".join(str(slot) for slot in slots)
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
        if self._pressed is None:
            return
        start, cell = self._pressed
        point = event.position().toPoint()
        is_a_drag = (point - start).manhattanLength() > QApplication.startDragDistance()
        if cell.state != "empty" and (self.dragged or is_a_drag):
            self._pick_up(cell)
            day, _ = self._at(point)
            self.go_to(day or cell.date)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        _, cell = self._pressed
        self._pressed = None
        day, _ = self._at(event.position().toPoint())
        if self.dragged:
            self._drop()
        elif day == cell.date:
            self.cell_activated.emit(cell)

    def _pick_up(self, cell: Cell | None) -> None:
        """Starts to carry a slot's board, or with None lets go of it without moving it."""
        self.dragged = cell
        if cell is None:
            self._pressed = None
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
        key = event.key()
        cell = self.current.cell
        is_mode_number = _Key.Key_1 <= key <= _Key.Key_9 and key - _Key.Key_1 < len(
            self.days[self.day]
        )
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self.go_to(self.day + dt.timedelta(1 if key == _Key.Key_Right else -1))
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self.step_down(1 if key == _Key.Key_Down else -1)
        elif is_mode_number and not self.dragged:
            self.go_to(self.day, key - _Key.Key_1)
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter) and self.dragged:
            self._drop()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.cell_activated.emit(cell)
        elif key == _Key.Key_Space and cell.state != "empty":
            self._pick_up(cell)
        elif key in (_Key.Key_Space, _Key.Key_Escape):
            self._pick_up(None)
        else:
            super().keyPressEvent(event)
