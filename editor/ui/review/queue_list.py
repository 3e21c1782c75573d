"""The queue's list of boards under their dates: its model, its delegate and its view.

A waiting board's row shows how many words it has to check, and counting them means solving the
board. That is too slow to do for a whole queue while painting. So a row is first drawn without
its count, or with the last one known, and the model emits `summary_needed`. The list then solves
the visible boards on a timer, one for each tick, so that the window stays responsive.
"""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.desk.review.listing import BoardSummary, QueueEntry, ReviewState
from editor.desk.session import EditorSession
from editor.messages.phrases import full_day
from editor.store.formats import Note
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, show_whole_lines, styled, tooltip
from editor.ui.widgets.painting import draw_note_mark, draw_text, fill_rounded
from editor.ui.widgets.table import NO_PARENT
from editor.ui.widgets.theme import CENTRE, RIGHT

_ROW_SIZE = QSize(100, 28)
_NAME_WIDTH = 112  # the room for a row's mark and mode, before its status
# By a board's state: its mark, and the mark's colour and size.
_MARKS = {
    ReviewState.NEW: ("○", "faint", 10),
    ReviewState.STARTED: ("●", "accent", 10),
    ReviewState.HELD: ("II", "warning", 12),
    ReviewState.APPROVED: ("✓", "accent", 12),
    ReviewState.PROBLEM: ("!", "danger", 12),
}
_PAUSE_MILLISECONDS = 10  # before each board is solved, to let keys and repaints through
_Role = Qt.ItemDataRole


def _heading(entry: QueueEntry) -> str:
    return "Needs attention" if entry.state is ReviewState.PROBLEM else full_day(entry.date)


class QueueModel(QAbstractListModel):
    """Rows of date headings and queue entries. Reading a row never solves its board."""

    summary_needed = Signal()  # a row was read whose board has yet to be solved

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[str | QueueEntry] = []
        self._session: EditorSession | None = None
        self._entries: list[QueueEntry] = []
        # Each board's last known summary, so that its count does not blink while it is redone.
        self._summaries: dict[str, BoardSummary] = {}

    def show_session(self, session: EditorSession | None) -> None:
        if session is not self._session:
            self._session = session
            self._summaries = {}
        entries = list(session.visible) if session else []
        if entries == self._entries:
            return
        self._entries = entries
        rows: list[str | QueueEntry] = []
        for heading, group in groupby(entries, _heading):
            rows += [heading, *group]
        if len(rows) == len(self.rows):
            self.rows = rows  # A reset would lose the scroll position.
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.rows[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        item = self.rows[index.row()]
        if role == _Role.SizeHintRole:
            return _ROW_SIZE
        if isinstance(item, str):
            if role == _Role.FontRole:
                return theme.font(12, bold=True)
            is_text = role in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole)
            return item if is_text else None
        match role:
            case _Role.DisplayRole:
                return self._name(item)
            case _Role.ForegroundRole if item.state is ReviewState.APPROVED:
                return theme.colour("muted")
            case _Role.AccessibleTextRole:
                return self._description(item)
            case _Role.ToolTipRole:
                return tooltip(self._description(item))
        return None

    def status(self, entry: QueueEntry) -> str:
        """Returns the text at the end of a row: who has the board, or how many words to check."""
        if not entry.waits:
            return "on hold" if entry.state is ReviewState.HELD else ""
        summary = self._summary(entry)
        if editor := self._other_editor(entry):
            return f"with {editor}"
        if summary and summary.awaits_producer:
            return "for producer"
        if summary and summary.to_check_count:
            return f"{summary.to_check_count} to check"
        return ""

    def notes(self, entry: QueueEntry) -> Sequence[Note]:
        review = self._session.desk.reviews.get(entry.id) if self._session else None
        return review.draft.notes if review else ()

    def solve(self, row: int) -> bool:
        """Solves a row's board if its count is out of date, and returns whether it was."""
        entry = self.rows[row]
        session = self._session
        if isinstance(entry, str) or not session or not self._is_unsolved(entry):
            return False
        self._summaries[entry.id] = session.summary(entry.id)
        self.dataChanged.emit(self.index(row), self.index(row))
        return True

    def _is_queued(self, entry: QueueEntry) -> bool:
        # The rows are not refreshed while another view is in front, so a board may have left.
        return bool(entry.waits and self._session and entry.id in self._session.desk.reviews)

    def _is_unsolved(self, entry: QueueEntry) -> bool:
        session = self._session
        if not session or not self._is_queued(entry):
            return False
        is_open = session.shown is not None and session.shown.review.id == entry.id
        return not (is_open or session.has_summary(entry.id))

    def _summary(self, entry: QueueEntry) -> BoardSummary | None:
        """Returns a board's latest known summary. If that is out of date, asks for a new one."""
        if self._is_unsolved(entry):
            self.summary_needed.emit()
        elif self._session and self._is_queued(entry):
            self._summaries[entry.id] = self._session.summary(entry.id)
        return self._summaries.get(entry.id)

    def _name(self, entry: QueueEntry) -> str:
        session = self._session
        return session.desk.catalog.label(entry.mode) if session and entry.mode else entry.id

    def _other_editor(self, entry: QueueEntry) -> str | None:
        """Returns the name of another editor who has this board open, if any."""
        return self._session.colleagues.editor_on(entry.id) if self._session else None

    def _description(self, entry: QueueEntry) -> str:
        """Returns a row's full text, for its tooltip and for screen readers."""
        state = entry.state.value.lower()
        if entry.waits:
            summary = self._summary(entry)
            if editor := self._other_editor(entry):
                state += f", with {editor}"
            elif summary and summary.awaits_producer:
                state += ", waiting for the producer"
            elif summary:
                state += f", {summary.to_check_count} to check"
        title = f"{self._name(entry)}, {_heading(entry)}: {state}"
        notes = (f"Note: {note}" for note in self.notes(entry))
        return "\n".join([title, *notes, entry.detail or entry.id])


class _EntryDelegate(QStyledItemDelegate):
    """Draws a row as usual, then adds a board's state before its name and its status after."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option = QStyleOptionViewItem(option)  # a copy, since its font may be changed
        model = index.model()
        assert isinstance(model, QueueModel)
        entry = model.rows[index.row()]
        is_selected = QStyle.StateFlag.State_Selected in option.state
        if is_selected:
            option.font = theme.font(13, bold=True)
        super().paint(painter, option, index)
        if isinstance(entry, str):
            return
        colours = theme.colours()
        area = option.rect.adjusted(8, 1, -5, -1)
        mark, tone, pixels = _MARKS[entry.state]
        painter.save()
        if is_selected and QStyle.StateFlag.State_HasFocus in option.state:
            bar = QRect(area.left(), area.top() + 5, 3, area.height() - 10)
            fill_rounded(painter, bar, colours.accent, 1)
        box = QRect(area.left() + 4, area.top(), 20, area.height())
        draw_text(painter, box, mark, theme.colour(tone), pixels, CENTRE, bold=True)
        end = area.adjusted(_NAME_WIDTH, 0, -9, 0)
        if model.notes(entry):
            bubble = QRect(end.right() - 11, end.center().y() - 4, 12, 11)
            draw_note_mark(painter, bubble, colours.warning)
            end.setRight(bubble.left() - 5)
        if status := model.status(entry):
            draw_text(painter, end, status, colours.muted, 11, RIGHT)
        painter.restore()


class QueueList(QListView):
    """The queue's rows. It solves the boards in sight for their counts, one at a time."""

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        styled(self, "queue", "Queue")
        self.queue = QueueModel(self)
        self.setModel(self.queue)
        self.setItemDelegate(_EntryDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._solve_next)
        self.queue.summary_needed.connect(self._timer.start)

    def keyboardSearch(self, search: str) -> None:
        """Does nothing: letters are commands, so a stray one must not open another board."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        show_whole_lines(self, _ROW_SIZE.height())

    def index_of(self, entry: QueueEntry | None) -> QModelIndex:
        return self.queue.index(self.queue.rows.index(entry)) if entry else QModelIndex()

    def _solve_next(self) -> None:
        """Solves the first visible board that needs it, and sets the timer for the next."""
        first = max(self.indexAt(QPoint(10, 0)).row(), 0)
        last = first + self.viewport().height() // _ROW_SIZE.height()
        if not self.isVisible():
            return
        for row in range(first, min(last + 1, len(self.queue.rows))):
            if self.queue.solve(row):
                self._timer.start()
                return
