"""The month grid, with a card for each day.

A card has four lines. Three are about the chosen mode: the date with the theme and difficulty, the
notable words, and the board's state. The last is about the whole day. All are in words, so that
the month needs no legend.
"""

import datetime as dt

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from editor.desk.schedule.calendar import Glance, day_summary, theme_of_day
from editor.messages.phrases import WEEKDAYS, short_day
from editor.ui.calendar.slots import A_WEEK, SlotGrid, draw_card, draw_difficulty, draw_state
from editor.ui.widgets import theme
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import RIGHT

# Sizes in pixels.
_HEADINGS = 22  # the height of the weekdays' names
_PADDING = 8
# A card's lines, from the top.
_LINES = range(4)
_TITLE, _WORDS, _STATE, _WHOLE_DAY = _LINES


class MonthGrid(SlotGrid):
    def __init__(self) -> None:
        super().__init__("Month")
        self.setMinimumSize(700, _HEADINGS + 6 * 72)

    def step_down(self, step: int) -> None:
        self.go_to(self.day + dt.timedelta(weeks=step))

    def day_area(self, day: dt.date) -> QRect:
        first_day = next(iter(self.days))
        week, weekday = divmod((day - first_day).days, A_WEEK)
        width = self.width() / A_WEEK
        height = (self.height() - _HEADINGS) / (len(self.days) // A_WEEK)
        area = QRectF(weekday * width, _HEADINGS + week * height, width, height)
        return area.toRect().adjusted(2, 2, -2, -2)

    def _line(self, day: dt.date, number: int) -> QRect:
        area = self.day_area(day).adjusted(_PADDING, 3, -_PADDING, -3)
        height = min(area.height() // len(_LINES), 24)
        return QRect(area.left(), area.top() + number * height, area.width(), height)

    def slot_area(self, day: dt.date, place: int) -> QRect:
        """Only the chosen mode's slot is on the card."""
        return self._line(day, _STATE).adjusted(-4, 0, 4, 0) if place == self.place else QRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        muted = theme.colours().muted
        with QPainter(self) as painter:
            for day, slots in list(self.days.items())[:A_WEEK]:
                line = self._line(day, _TITLE)
                line = QRect(line.left(), 0, line.width(), _HEADINGS)
                draw_text(painter, line, WEEKDAYS[day.weekday()], muted, 12, bold=True)
                draw_text(painter, line, f"aim: {slots[0].wanted}", muted, 11, RIGHT)
            for day, slots in self.days.items():
                self._paint_day(painter, day)
                self._paint_words(painter, slots[self.place])
                self._paint_state(painter, slots[self.place])
                draw_text(painter, self._line(day, _WHOLE_DAY), day_summary(slots), muted, 11)

    def _paint_day(self, painter: QPainter, day: dt.date) -> None:
        colours = theme.colours()
        slots = self.days[day]
        is_cursor = day == self.day
        # The first week may start in the month before, but the second never does.
        is_in_month = day.month == list(self.days)[A_WEEK].month
        if is_cursor and self.dragged:
            face = colours.accent_soft
        elif is_in_month:
            face = colours.surface
        else:
            face = colours.window
        draw_card(painter, self.day_area(day), face, is_ringed=is_cursor)
        date = short_day(day) if day.day == 1 or not is_in_month else str(day.day)
        ink = colours.text if is_in_month else colours.muted
        if day == self.today:
            date = f"{day.day} · today"
            ink = colours.accent
        line = self._line(day, _TITLE)
        difficulty_width = draw_difficulty(painter, line, slots[self.place], RIGHT)
        line.setRight(line.right() - difficulty_width)
        date_width = draw_text(painter, line, date, ink, 12, bold=True)
        line.setLeft(line.left() + date_width + 6)
        draw_text(painter, line, theme_of_day(slots), colours.accent, 11, bold=True)

    def _paint_words(self, painter: QPainter, slot: Glance) -> None:
        colours = theme.colours()
        line = self._line(slot.cell.date, _WORDS)
        headline_width = draw_text(painter, line, slot.headline, colours.text, 11)
        line.setLeft(line.left() + headline_width + 6)
        if slot.featured:
            draw_text(painter, line, f"★ {slot.featured}", colours.muted, 11)

    def _paint_state(self, painter: QPainter, slot: Glance) -> None:
        colours = theme.colours()
        cell = slot.cell
        area = self.slot_area(cell.date, self.place)
        is_carried = cell == self.dragged
        if cell.state != "empty":
            face = colours.accent if is_carried else colours.hover
            fill_rounded(painter, area.adjusted(0, 1, 0, -1), face, 4)
        text = f"No {slot.label}" if cell.state == "empty" else f"{slot.label}: {slot.state_text}"
        tone = "on_accent" if is_carried else slot.status.tone
        draw_state(painter, self._line(cell.date, _STATE), slot, text, tone)
