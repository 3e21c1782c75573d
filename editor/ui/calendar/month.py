"""The month grid: a mark for each date and mode, worked by mouse or keyboard."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from editor.desk.schedule.calendar import Cell
from editor.games.protocol import DIFFICULTIES
from editor.phrases import WEEKDAYS, full_day, short_day
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE, RIGHT

MARKS = {"empty": "–", "queued": "○", "approved": "✓"}
_HEADINGS, _DATE_LINE, _TALLEST_CHIP = 24, 19, 24
_A_WEEK = 7


class Chip(NamedTuple):
    """One mode's line in a day of the month."""

    cell: Cell
    label: str
    difficulty: str | None

    def __str__(self) -> str:
        rated = f", {self.difficulty}" if self.difficulty else ""
        return f"{self.label}, {full_day(self.cell.date)}: {self.cell.state}{rated}"


def draw_difficulty(painter: QPainter, area: QRect, difficulty: str) -> None:
    """Draws a difficulty as one to three rising bars, at the area's right end."""
    colours, level = theme.colours(), DIFFICULTIES.index(difficulty)
    for bar in range(len(DIFFICULTIES)):
        height = 4 + 3 * bar
        box = QRect(area.right() - 10 + 4 * bar, area.center().y() + 6 - height, 3, height)
        fill_rounded(painter, box, colours.muted if bar <= level else colours.line, 1)


class MonthGrid(QWidget):
    cell_activated = Signal(Cell)
    cell_moved = Signal(Cell, dt.date)
    dragging_changed = Signal(bool)
    month_left = Signal(dt.date)  # the keyboard has left the days that are shown

    def __init__(self) -> None:
        super().__init__()
        named(self, "Month")
        self.days: dict[dt.date, list[Chip]] = {}
        self.day, self._place = dt.date.min, 0  # where the keyboard is
        self.dragged: Cell | None = None
        self._month, self._today = dt.date.min, dt.date.min
        self._curve: Sequence[str] = ()
        self._pressed: tuple[QPoint, Cell] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(700, 380)

    def show_month(
        self,
        month: dt.date,
        days: Mapping[dt.date, list[Chip]],
        today: dt.date,
        curve: Sequence[str],
    ) -> None:
        self.days, self._month, self._today, self._curve = dict(days), month, today, curve
        self.go_to(self.day if self.day in days else today if today in days else month)

    def go_to(self, day: dt.date, place: int | None = None) -> None:
        self.day, self._place = day, self._place if place is None else place
        if day not in self.days:
            self.month_left.emit(day)
            return
        self._place %= len(self.days[day])
        self.setAccessibleDescription(str(self.days[day][self._place]))
        self.update()

    def day_area(self, day: dt.date) -> QRect:
        week, weekday = divmod((day - next(iter(self.days))).days, _A_WEEK)
        width = self.width() / _A_WEEK
        height = (self.height() - _HEADINGS) / (len(self.days) // _A_WEEK)
        area = QRectF(weekday * width, _HEADINGS + week * height, width, height)
        return area.toRect().adjusted(2, 2, -2, -2)

    def chip_area(self, day: dt.date, place: int) -> QRect:
        area, count = self.day_area(day).adjusted(4, _DATE_LINE, -4, -3), len(self.days[day])
        columns = 1 if area.height() >= 19 * count else 2
        rows = -(-count // columns)
        column, row = divmod(place, rows)
        height = min(area.height() // rows, _TALLEST_CHIP)
        # The second column has the longer names.
        split = area.width() if columns == 1 else round(area.width() * 0.46)
        gap = 4 * (columns - 1)
        left, width = (
            (0, split - gap + 2) if column == 0 else (split + gap, area.width() - split - gap)
        )
        return QRect(area.left() + left, area.top() + row * height, width, height)

    def _at(self, point: QPoint) -> tuple[dt.date | None, int | None]:
        day = next((day for day in self.days if self.day_area(day).contains(point)), None)
        places = range(len(self.days[day])) if day else ()
        return day, next(
            (p for p in places if day and self.chip_area(day, p).contains(point)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        day, place = self._at(event.position().toPoint())
        self._pressed = None
        if day and event.button() is Qt.MouseButton.LeftButton:
            self.go_to(day, place)
            if self.dragged:
                self._drop()
            elif place is not None:
                self._pressed = event.position().toPoint(), self.days[day][place].cell

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and self._pressed[1].state == "queued":
            start, cell = self._pressed
            point = event.position().toPoint()
            if self.dragged or (point - start).manhattanLength() > QApplication.startDragDistance():
                self._set_dragged(cell)
                self.go_to(self._at(point)[0] or cell.date)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self.dragged:
            self._drop()
        elif pressed and self._at(event.position().toPoint())[0] == pressed[1].date:
            self.cell_activated.emit(pressed[1])

    def _set_dragged(self, cell: Cell | None) -> None:
        self.dragged = cell
        self._pressed = self._pressed if cell else None
        self.setCursor(Qt.CursorShape.ClosedHandCursor if cell else Qt.CursorShape.ArrowCursor)
        self.dragging_changed.emit(cell is not None)
        self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_dragged(None)

    def _drop(self) -> None:
        cell = self.dragged
        self._set_dragged(None)
        if cell and cell.date != self.day:
            self.cell_moved.emit(cell, self.day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, chips = event.key(), Qt.Key, self.days[self.day]
        cell = chips[self._place].cell
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif key in (keys.Key_Left, keys.Key_Right):
            self.go_to(self.day + dt.timedelta(1 if key == keys.Key_Right else -1))
        elif key in (keys.Key_Up, keys.Key_Down):
            step = 1 if key == keys.Key_Down else -1
            weeks, place = (
                (step, self._place) if self.dragged else divmod(self._place + step, len(chips))
            )
            self.go_to(self.day + dt.timedelta(weeks=weeks), place)
        elif key in (keys.Key_Space, keys.Key_Return, keys.Key_Enter) and self.dragged:
            self._drop()
        elif key in (keys.Key_Return, keys.Key_Enter):
            self.cell_activated.emit(cell)
        elif key in (keys.Key_Space, keys.Key_Escape):
            self._set_dragged(cell if key == keys.Key_Space and cell.state == "queued" else None)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            for day in list(self.days)[:_A_WEEK]:
                area = self.day_area(day)
                line = QRect(area.left() + 8, 0, area.width() - 16, _HEADINGS)
                draw_text(painter, line, WEEKDAYS[day.weekday()], colours.muted, 12, bold=True)
                aim = f"aim: {self._curve[day.weekday()]}"
                draw_text(painter, line, aim, colours.muted, 11, RIGHT)
            for day, chips in self.days.items():
                self._paint_day(painter, day)
                for place, chip in enumerate(chips):
                    self._paint_chip(painter, chip, place)

    def _paint_day(self, painter: QPainter, day: dt.date) -> None:
        colours, area = theme.colours(), self.day_area(day)
        is_target = self.dragged is not None and day == self.day
        is_in_month = day.month == self._month.month
        face = (
            colours.accent_soft if is_target else colours.surface if is_in_month else colours.window
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(face))
        is_ringed = is_target or day == self._today
        painter.setPen(
            QPen(QColor(colours.accent if is_ringed else colours.line), 1 + is_ringed / 2)
        )
        painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        text = short_day(day) if day.day == 1 or not is_in_month else str(day.day)
        text += " · today" * (day == self._today)
        line = QRect(area.left() + 8, area.top() + 2, area.width() - 12, _DATE_LINE - 2)
        ink = (
            colours.accent if day == self._today else colours.text if is_in_month else colours.muted
        )
        draw_text(painter, line, text, ink, 11, bold=True)

    def _paint_chip(self, painter: QPainter, chip: Chip, place: int) -> None:
        colours, cell = theme.colours(), chip.cell
        area = self.chip_area(cell.date, place)
        has_cursor = (
            self.hasFocus() and not self.dragged and (cell.date, place) == (self.day, self._place)
        )
        if has_cursor or cell == self.dragged:
            fill_rounded(painter, area, colours.accent_soft, 4)
        is_gap = cell.state == "empty" and cell.date >= self._today
        ink = {"approved": colours.accent, "queued": colours.text}.get(cell.state, colours.faint)
        ink = colours.warning if is_gap else ink
        mark = QRect(area.left() + 1, area.top(), 14, area.height())
        size = 9 if cell.state == "queued" else 11
        draw_text(painter, mark, MARKS[cell.state], ink, size, CENTRE, bold=True)
        label = chip.label + f" ×{len(cell.ids)}" * (len(cell.ids) > 1 and cell.state == "queued")
        room = area.adjusted(15, 0, -13 if chip.difficulty else 0, 0)
        painter.setFont(theme.font(11))
        if painter.fontMetrics().horizontalAdvance(label) > room.width():
            label = label.replace("Kids ", "K ")
        draw_text(painter, room, label, colours.muted if is_gap else ink, 11)
        if chip.difficulty:
            draw_difficulty(painter, area.adjusted(0, 0, -2, 0), chip.difficulty)
