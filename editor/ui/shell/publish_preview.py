"""Shows what publishing would do, or has done, by date and mode."""

from PySide6.QtWidgets import QWidget

from editor.desk.core.desk import Desk
from editor.desk.schedule.publish_result import DayRun, PublishResult, SlotState
from editor.desk.window_wording import without_flags
from editor.ui.widgets.basic import column
from editor.ui.widgets.dialogs import ReportBox
from editor.ui.widgets.table import Column, Table, muted

_STATES = {  # each with its text and its colour
    SlotState.NEW: ("+ New", "accent"),
    SlotState.CHANGED: ("~ Changed", "accent"),
    SlotState.WITHHELD: ("✗ Withheld", "danger"),
    SlotState.NO_PUZZLE: ("! No puzzle", "warning"),
}
_COLUMNS: list[Column[DayRun]] = [
    Column("Date", 270, lambda run: run.days, order=lambda run: run.first),
    Column("Mode", 120, lambda run: run.mode),
    Column("State", 115, lambda run: _STATES[run.state][0], lambda run: _STATES[run.state][1]),
    Column("File", 0, lambda run: without_flags(run.detail), muted),
]
_SHORT_DETAIL = 36  # characters; a longer one may not fit its column


class PublishPreview(QWidget):
    """A table of days, and under it the remarks and the whole of a selected row that is long."""

    def __init__(self) -> None:
        super().__init__()
        self.table = Table("What is published, by date and mode", _COLUMNS, lambda run: run)
        self.table.empty_text = "No puzzle is new, changed, withheld or missing."
        self.details = ReportBox("Details", is_small=True)
        self.details.setFixedHeight(92)
        self._remarks: list[str] = []
        self.setLayout(column((self.table.in_card(), 1), self.details))
        self.table.picked.connect(self._show_details)

    def show_result(self, desk: Desk, result: PublishResult) -> None:
        rows = result.rows(desk)
        named = {change.file for change in result.changes}
        verb = "Would copy" if result.is_dry_run else "Copied"
        self._remarks = [*result.remarks()]
        self._remarks += [f"{verb} {name}." for name in result.copied if name not in named]
        self.table.show_rows(rows)
        long = [run for run in rows if len(run.detail) > _SHORT_DETAIL]
        withheld = [run for run in rows if run.state is SlotState.WITHHELD]
        self.details.setVisible(bool(self._remarks or long))
        self.table.select((withheld or long)[:1])

    def _show_details(self) -> None:
        run = self.table.current
        is_long = run is not None and len(run.detail) > _SHORT_DETAIL
        lines = [run.detail, *self._remarks] if run and is_long else self._remarks
        self.details.show_lines(map(without_flags, lines))
