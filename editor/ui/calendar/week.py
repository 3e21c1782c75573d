"""The week: a row for each mode and a column for each day, with every board drawn small."""

import datetime as dt
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from editor.desk.schedule.calendar import Glance, theme_of_day
from editor.messages.phrases import WEEKDAYS, short_day
from editor.ui.calendar.slots import A_WEEK, Days, SlotGrid, draw_card, draw_difficulty, draw_state
from editor.ui.widgets import theme
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE, LEFT, RIGHT

# Heights in pixels.
_HEADINGS = 38
_LINE = 15
_ROW_WITH_TILES = 72  # A row may be stretched beyond these.
_ROW_WITHOUT_TILES = 42
_LARGEST_BOARD = 0.42  # as a share of a card's width


class WeekGrid(SlotGrid):
    def __init__(self) -> None:
        super().__init__("Week")
        self._heights: list[int] = []
        self._names_width = 0

    def show_days(self, days: Days, today: dt.date, day: dt.date, place: int) -> None:
        rows = list(zip(*days.values(), strict=True))  # each mode's slots, across the week
        self._heights = [
            _ROW_WITH_TILES if any(slot.tile_rows for slot in row) else _ROW_WITHOUT_TILES
            for row in rows
        ]
        self._names_width = min(theme.text_width([row[0].label for row in rows], 12) + 10, 160)
        self.setMinimumSize(700, _HEADINGS + sum(self._heights))
        super().show_days(days, today, day, place)

    def step_down(self, step: int) -> None:
        if self.dragged:  # A board cannot change its mode, so Up and Down carry it by a week.
            self.go_to(self.day + dt.timedelta(weeks=step))
        else:
            self.go_to(self.day, self.place + step)

    def day_area(self, day: dt.date) -> QRect:
        width = (self.width() - self._names_width) / A_WEEK
        return QRectF(self._names_width + day.weekday() * width, 0, width, self.height()).toRect()

    def slot_area(self, day: dt.date, place: int) -> QRect:
        column = self.day_area(day)
        heights = self._heights
        scale = min((self.height() - _HEADINGS) / sum(heights), 1.5)
        top = _HEADINGS + scale * sum(heights[:place])
        area = QRectF(column.left(), top, column.width(), scale * heights[place])
        return area.toRect().adjusted(2, 2, -2, -2)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            for place, slot in enumerate(self.days[self.day]):
                row = self.slot_area(self.day, place)
                name = QRect(2, row.top(), self._names_width - 4, row.height())
                draw_text(painter, name, slot.label, colours.muted, 12, bold=True)
            for day, slots in self.days.items():
                self._paint_heading(painter, day, slots)
                for place, slot in enumerate(slots):
                    self._paint_slot(painter, slot, place)

    def _paint_heading(self, painter: QPainter, day: dt.date, slots: Sequence[Glance]) -> None:
        colours = theme.colours()
        column = self.day_area(day)
        line = QRect(column.left() + 8, 2, column.width() - 16, 18)
        name = "Today" if day == self.today else WEEKDAYS[day.weekday()][:3]
        ink = colours.accent if day == self.today else colours.text
        draw_text(painter, line, f"{name} {short_day(day)}", ink, 12, bold=True)
        draw_text(painter, line, f"aim: {slots[0].wanted}", colours.muted, 11, RIGHT)
        title = theme_of_day(slots)
        draw_text(painter, line.translated(0, 17), title, colours.accent, 11, bold=True)

    def _paint_slot(self, painter: QPainter, slot: Glance, place: int) -> None:
        colours = theme.colours()
        cell = slot.cell
        card = self.slot_area(cell.date, place)
        is_cursor = (cell.date, place) == (self.day, self.place)
        if self.dragged and (is_cursor or cell == self.dragged):
            face = colours.accent_soft
        elif cell.state == "empty":
            face = colours.window
        else:
            face = colours.surface
        draw_card(painter, card, face, is_ringed=is_cursor)
        area = card.adjusted(5, 4, -5, -4)
        if slot.tile_rows:
            side = min(area.height(), round(card.width() * _LARGEST_BOARD))
            top = area.top() + (area.height() - side) / 2
            _draw_tiles(painter, QRectF(area.left(), top, side, side), slot)
            area.setLeft(area.left() + side + 2)
        area.setLeft(area.left() + 2)
        self._paint_details(painter, slot, area)

    def _paint_details(self, painter: QPainter, slot: Glance, area: QRect) -> None:
        """Paints a card's text.

        Every card has its headline, its difficulty and its status. A board with tiles has a line
        for each, and one for its Word of the Day. A themed board's headline is in the theme's ink.
        """
        colours = theme.colours()
        lines = 4 if slot.tile_rows else 2
        line = QRect(area.left(), area.center().y() - lines * _LINE // 2 + 1, area.width(), _LINE)
        ink = colours.accent if slot.theme else colours.text
        if slot.tile_rows:
            draw_text(painter, line, slot.headline, ink, 11, bold=True)
            featured = f"★ {slot.featured}" if slot.featured else ""
            draw_text(painter, line.translated(0, _LINE), featured, colours.muted, 11)
            line.translate(0, 2 * _LINE)
            draw_difficulty(painter, line, slot, LEFT)
        else:
            rest = line.adjusted(0, 0, -draw_difficulty(painter, line, slot, RIGHT), 0)
            draw_text(painter, rest, slot.headline or slot.theme, ink, 11, bold=True)
        draw_state(painter, line.translated(0, _LINE), slot, slot.state_text, slot.status.tone)


def _draw_tiles(painter: QPainter, area: QRectF, slot: Glance) -> None:
    colours = theme.colours()
    side = area.width() / len(slot.tile_rows)
    for row, tiles in enumerate(slot.tile_rows):
        for column, tile in enumerate(tiles[: len(slot.tile_rows)]):
            box = QRectF(area.left() + column * side, area.top() + row * side, side, side)
            fill_rounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), colours.hover, 2)
            # A tile with several letters, such as Qu, gets smaller type.
            pixels = min(side * 0.72, 13) / max(len(tile) * 0.7, 1)
            draw_text(
                painter, box.adjusted(-4, 0, 4, 0), tile.title(), colours.text, pixels, CENTRE
            )
