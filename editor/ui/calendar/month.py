"""The month grid, with a card for each day.

A card has four lines: the date and theme, the chosen mode's notable words, a status mark for every
mode, and whom the day's boards are waiting for.
"""

import datetime as dt

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from editor.desk.schedule.calendar import Glance, theme_of_day, waiting_text
from editor.messages.phrases import WEEKDAYS, short_day
from editor.ui.calendar.slots import A_WEEK, SlotGrid, draw_card, draw_difficulty
from editor.ui.widgets import theme
from editor.ui.widgets.painting import draw_note_mark, draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE, RIGHT

# Sizes in pixels.
_HEADINGS = 22  # the height of the weekdays' names
_PADDING = 8
_WIDEST_MARK = 30
# A card's lines, from the top.
_LINES = range(4)
_TITLE, _WORDS, _MARKS, _WAITING = _LINES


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
        line = self._line(day, _MARKS)
        width = min((line.width() + 2) // len(self.days[day]), _WIDEST_MARK)
        return QRect(line.left() + place * width - 1, line.top(), width, line.height())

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
                for place, slot in enumerate(slots):
                    self._paint_mark(painter, slot, place)
                draw_text(painter, self._line(day, _WAITING), waiting_text(slots), muted, 11)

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
        difficulty_width = draw_difficulty(painter, line, slots[self.place])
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

    def _paint_mark(self, painter: QPainter, slot: Glance, place: int) -> None:
        colours = theme.colours()
        cell = slot.cell
        area = self.slot_area(cell.date, place).adjusted(1, 1, -1, -1)
        is_chosen = (cell.date, place) == (self.day, self.place) and not self.dragged
        ink = theme.colour(slot.status.tone)
        if is_chosen or cell == self.dragged:
            fill_rounded(painter, area, colours.accent, 4)
            ink = theme.colour("on_accent")
        elif place == self.place and cell.state != "empty":
            fill_rounded(painter, area, colours.accent_soft, 4)
        mark = slot.status.mark
        if cell.state == "queued" and len(cell.ids) > 1:
            mark += str(len(cell.ids))
        draw_text(painter, area, mark, ink, 10, CENTRE, bold=True)
        if slot.notes:
            draw_note_mark(painter, QRect(area.right() - 5, area.top() - 1, 7, 7), colours.warning)
