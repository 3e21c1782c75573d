"""The Calendar view: how far ahead each mode is covered, and a month or a week of slots."""

import datetime as dt
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QScrollArea, QTabBar

from editor.desk.core.days import monday_of, month_after, weeks_of_month
from editor.desk.core.desk import Desk
from editor.desk.schedule import calendar, comparing
from editor.desk.session import EditorSession
from editor.messages.phrases import MONTHS, counted, short_day
from editor.ui.calendar.board_actions import BoardActions
from editor.ui.calendar.month import MonthGrid
from editor.ui.calendar.slots import A_WEEK, SlotGrid
from editor.ui.calendar.theme_dialog import DayThemeDialog
from editor.ui.calendar.week import WeekGrid
from editor.ui.shell.board_dialogs import GenerateDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.week.read_through_dialog import ReadThroughDialog
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    named,
    row,
    styled,
    tooltip,
)
from editor.ui.widgets.theme import RIGHT

_HELP = "Return opens. Drag or Space moves. 1–9 pick a mode."
_MOVING = "Pick a day; a queued board there swaps. Esc cancels."
_MONTH_TAB, _WEEK_TAB = range(2)


def _tabs(name: str) -> QTabBar:
    return named(QTabBar(drawBase=False, expanding=False), name)


class CalendarView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self.month = MonthGrid()
        self.week = WeekGrid()
        self.grid: SlotGrid = self.month  # the one in sight
        self._day = self.session.desk.today  # a day in the month or week that is shown
        self.month.day = self._day
        self._covers: dict[str, str] = {}  # by mode, how many days ahead it is covered, in words
        self._live: calendar.Live = {}
        self._live_as_of: object = None  # what `_live` depends on, as of when it was asked for
        controller.published.connect(self._look_again)
        self.week.hide()
        for grid in (self.month, self.week):
            boards = BoardActions(self, controller, grid)
            grid.cell_activated.connect(lambda cell, boards=boards: boards.open(cell))
            grid.cell_moved.connect(lambda cell, day, boards=boards: boards.move(cell, day))
            grid.range_left.connect(self._show_day)
            grid.cursor_moved.connect(self._follow_cursor)
        self._pages = styled(QScrollArea(widgetResizable=True), "bare")
        self._pages.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._pages.setWidget(frame(column(self.month, self.week), "bare"))

        self.title = label(role="title")
        self.gap = ElidedLabel("muted", RIGHT)
        self.title.setMinimumWidth(200)
        self.back = named(Button("←", lambda: self._step(-1), "flat"), "Earlier")
        self.forward = named(Button("→", lambda: self._step(1), "flat"), "Later")
        today = Button("Today", lambda: self._show_day(self.session.desk.today), "flat")
        self.spans = _tabs("Month or week")
        self.modes = _tabs("The mode that is shown")
        for span in ("Month", "Week"):
            self.spans.addTab(span)
        self.spans.currentChanged.connect(self._switch)
        self.modes.currentChanged.connect(lambda place: self.grid.go_to(self.grid.day, place))
        self.undated = Button("", lambda: controller.run(EditorSession.date_the_undated))
        self.theme = Button("Theme…", self._plan_theme, hint="T")
        self.read = Button("Read through…", self._read_through, hint="R")
        self.fill = Button("Fill the gaps…", self._fill, "primary")
        publish = Button.of(actions["publish"], "Publish…", hint=False)
        for key, handler in (
            ("PgUp", lambda: self._step(-1)),
            ("PgDown", lambda: self._step(1)),
            ("W", self._toggle_span),
            ("T", self._plan_theme),
            ("R", self._read_through),
        ):
            QShortcut(key, self, handler)
        self.slot = ElidedLabel("caption")
        self.cover = label(role="small")
        self._hints = ElidedLabel("small")
        dates = self.title, self.back, today, self.forward, self.spans
        self.setLayout(
            column(
                row(*dates, STRETCH, self.undated, self.theme, self.read, publish, self.fill),
                row(self.modes, (self.gap, 1), margins=(2, 0, 2, 0)),
                (self._pages, 1),
                row((self.slot, 1), self.cover),
                self._hints,
                spacing=2,
                margins=(18, 8, 18, 4),
            )
        )

    def arrive(self, subject: object) -> None:
        self.grid.setFocus()
        self._look_again()

    def _look_again(self) -> None:
        self._live_as_of = None
        self.refresh(self.session)

    def _look_at_what_is_served(self, desk: Desk, start: dt.date, days: int) -> None:
        """Fetches in the background which of these days' puzzles are live, unless that is known."""
        as_of = start, days, desk.today, desk.settings, desk.records.in_force
        if as_of != self._live_as_of:
            self._live_as_of = as_of
            self._live = {}
            if desk.settings.published:
                look = partial(comparing.live_slots, start=start, days=days)
                self._controller.look_in_background(look, self._show_live)

    def _show_live(self, live: calendar.Live) -> None:
        self._live = live
        self.refresh(self.session)

    def _span(self) -> tuple[dt.date, int]:
        """Returns the first day of the month or week that is shown, and its number of days."""
        if self.grid is self.week:
            return monday_of(self._day), A_WEEK
        first = month_after(self._day, 0)
        return first, (month_after(first, 1) - first).days

    def refresh(self, session: EditorSession) -> None:
        desk = session.desk
        grid = self.grid
        first, length = self._span()
        # A month is shown as whole weeks, so it may start before its first day.
        start, count = (first, length) if grid is self.week else weeks_of_month(first)
        self._look_at_what_is_served(desk, start, count)
        days = calendar.glances(desk, start, count, session.summary, self._live)
        covers = calendar.coverage_by_mode(desk)
        self._show_modes(days[first], covers)
        grid.show_days(days, desk.today, grid.day if grid.day in days else first, grid.place)
        if grid is self.week:
            last = first + dt.timedelta(length - 1)
            self.title.setText(f"{short_day(first)} – {short_day(last)} {last.year}")
        else:
            self.title.setText(f"{MONTHS[first.month - 1]} {first.year}")
        self.gap.setText(calendar.first_gap_text(desk, covers))
        undated = len(calendar.undated(desk))
        self.undated.setText(f"Schedule {counted(undated, 'undated board')}")
        self.undated.setVisible(undated > 0)

    def _show_modes(self, slots: list[calendar.Glance], covers: list[calendar.Coverage]) -> None:
        self._covers = {cover.mode: str(cover) for cover in covers}
        with QSignalBlocker(self.modes):
            while self.modes.count():
                self.modes.removeTab(0)
            for slot in slots:
                place = self.modes.addTab(slot.label.replace("&", "&&"))
                self.modes.setTabToolTip(place, tooltip(self._covers.get(slot.cell.mode, "")))

    def _follow_cursor(self) -> None:
        grid = self.grid
        if grid.day not in grid.days:
            return
        with QSignalBlocker(self.modes):
            self.modes.setCurrentIndex(grid.place)
        self.slot.setText(str(grid.current))
        self.cover.setText(self._covers.get(grid.current.cell.mode, ""))
        self._hints.setText(_MOVING if grid.dragged else _HELP)
        centre = grid.slot_area(grid.day, grid.place).center()
        self._pages.ensureVisible(centre.x(), centre.y())

    def _toggle_span(self) -> None:
        self.spans.setCurrentIndex(_WEEK_TAB if self.grid is self.month else _MONTH_TAB)

    def _switch(self, tab: int) -> None:
        before = self.grid
        self.grid = self.week if tab == _WEEK_TAB else self.month
        self.grid.place = before.place
        self._show_day(before.day)
        self.grid.show()
        self.grid.setFocus()
        before.hide()

    def _step(self, step: int) -> None:
        """Goes to the next month or week, or with -1 to the one before."""
        if self.grid is self.week:
            self._show_day(self.grid.day + dt.timedelta(weeks=step))
        else:
            self._show_day(month_after(self._day, step))

    def _show_day(self, day: dt.date) -> None:
        # `month_after` stays within the years that Handcap supports, so this does too.
        month = month_after(day, 0)
        if month.year != day.year:
            day = month
        self._day = day
        self.grid.day = day
        self.refresh(self.session)

    def _plan_theme(self) -> None:
        DayThemeDialog(self, self._controller, self.session, self.grid.day).ask()

    def _read_through(self) -> None:
        """Reads the week that the cursor is in."""
        ReadThroughDialog(self, self._controller, monday_of(self.grid.day)).ask()

    def _fill(self) -> None:
        """Offers to generate boards for what is left of the month or week."""
        first, length = self._span()
        end = first + dt.timedelta(length)
        start = max(first, min(self.session.desk.today, end - dt.timedelta(1)))
        GenerateDialog(self, self._controller, self.session, start, (end - start).days).ask()
