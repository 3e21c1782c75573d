"""The Calendar view: how far ahead each mode is covered, and a month of slots."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShortcut

from editor.desk.core.days import month_after, weeks_of_month
from editor.desk.schedule import calendar
from editor.desk.schedule.calendar import Cell
from editor.desk.session import EditorSession
from editor.phrases import MONTHS, counted
from editor.ui.calendar.month import MARKS, Chip, MonthGrid
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.board_dialogs import GenerateDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, label, named, row
from editor.ui.widgets.theme import RIGHT

_LEGEND = "     ".join(f"{mark} {state}" for state, mark in MARKS.items())
_HELP = "Click or Return opens a board. Drag a proposal to move it, or press Space at both ends."
_MOVING = "Choose its new day. It changes places with a proposal that is there. Escape cancels."


class CalendarView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self._month = self.session.desk.today.replace(day=1)
        self.title, self.gap, self.cover = label(role="title"), ElidedLabel(), ElidedLabel("muted")
        self.title.setMinimumWidth(170)
        self.back = named(Button("←", lambda: self._step_month(-1), "flat"), "Previous month")
        self.on = named(Button("→", lambda: self._step_month(1), "flat"), "Next month")
        today = Button("Today", lambda: self._show_day(self.session.desk.today), "flat")
        self.undated = Button("", lambda: controller.run(EditorSession.date_the_undated))
        self.fill = Button("Fill the gaps…", self._fill, "primary")
        self.grid = MonthGrid()
        self.grid.cell_activated.connect(self._open)
        self.grid.cell_moved.connect(
            lambda cell, day: controller.run(lambda s: s.move_to(day, cell.ids[0]), picks=True)
        )
        self.grid.month_left.connect(self._show_day)
        for key, step in ((Qt.Key.Key_PageUp, -1), (Qt.Key.Key_PageDown, 1)):
            QShortcut(key, self, lambda step=step: self._step_month(step))
        publish = Button.of(actions["publish"], "Publish…", hint=False)
        top = row(self.title, self.back, today, self.on, STRETCH, self.undated, publish, self.fill)
        hints = ElidedLabel("small", RIGHT)
        hints.setText(_HELP)
        self.grid.dragging_changed.connect(lambda is_on: hints.setText(_MOVING if is_on else _HELP))
        legend = row(label(f"{_LEGEND}     bars: easy, medium, hard", "small"), (hints, 1))
        state = column(self.gap, self.cover, spacing=2, margins=(2, 0, 0, 0))
        self.setLayout(
            column(top, state, (self.grid, 1), legend, spacing=4, margins=(18, 10, 18, 6))
        )

    def arrive(self, subject: object) -> None:
        self.grid.setFocus()

    def refresh(self, session: EditorSession) -> None:
        desk, days = session.desk, defaultdict(list)
        for cell in calendar.cells(desk, *weeks_of_month(self._month)):
            is_queued = cell.state == "queued"
            rating = (
                session.summary(cell.ids[0]).difficulty
                if is_queued
                else calendar.difficulty_of(desk, cell)
            )
            days[cell.date].append(Chip(cell, desk.catalog.label(cell.mode), rating))
        self.grid.show_month(self._month, days, desk.today, desk.settings.curve.week)
        self.title.setText(f"{MONTHS[self._month.month - 1]} {self._month.year}")
        covers, undated = calendar.cover(desk), len(calendar.undated(desk))
        self.gap.setText(calendar.first_gap_text(desk, covers))
        runs = (f"{desk.catalog.label(c.mode)} {c.approved} ({c.filled})" for c in covers)
        self.cover.setText(f"Days approved from today (and with the queue):   {'  ·  '.join(runs)}")
        self.undated.setText(f"Give {counted(undated, 'undated proposal')} the next free dates")
        self.undated.setVisible(bool(undated))

    def _step_month(self, months: int) -> None:
        self._show_day(month_after(self._month, months))

    def _show_day(self, day: dt.date) -> None:
        self._month, self.grid.day = month_after(day, 0), day
        self.refresh(self.session)

    def _open(self, cell: Cell) -> None:
        if cell.state == "approved":
            PuzzleDialog(self, self._controller, cell.date, cell.mode).ask()
        elif cell.state == "queued":
            self._controller.open_board(cell.ids[0])
        else:
            GenerateDialog(self, self._controller, self.session, cell.date, 1, [cell.mode]).ask()

    def _fill(self) -> None:
        """Offers to generate boards from today, or the month's start, to the month's end."""
        end = month_after(self._month, 1)
        start = max(self._month, min(self.session.desk.today, end - dt.timedelta(1)))
        GenerateDialog(self, self._controller, self.session, start, (end - start).days).ask()
