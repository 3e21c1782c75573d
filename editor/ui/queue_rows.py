"""The queue's rows, and what each says."""

from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtWidgets import QListView

from editor.desk.listing import QueueEntry, State
from editor.desk.sitting import Sitting
from editor.phrases import full_day
from editor.ui.table import NO_PARENT
from editor.ui.widgets import Index, tooltip

ROW_SIZE = QSize(100, 28)


def _heading(entry: QueueEntry) -> str:
    return "Needs attention" if entry.state is State.PROBLEM else full_day(entry.date)


class QueueModel(QAbstractListModel):
    """A row is a date's heading, or an entry."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[str | QueueEntry] = []
        self.sitting: Sitting | None = None
        self._listed: list[QueueEntry] = []

    def show(self, sitting: Sitting | None) -> None:
        visible = sitting.visible if sitting else []
        if visible is self._listed:
            return
        self._listed, groups = visible, groupby(visible, _heading)
        rows: list[str | QueueEntry] = []
        for heading, entries in groups:
            rows += [heading, *entries]
        self.sitting = sitting
        if len(rows) == len(self.rows):
            self.rows = rows  # A reset would lose the scroll position.
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.rows[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def name(self, entry: QueueEntry) -> str:
        return (
            self.sitting.desk.catalog.label(entry.mode) if self.sitting and entry.mode else entry.id
        )

    def status(self, entry: QueueEntry) -> str:
        if entry.waits and self.sitting:
            glance = self.sitting.glance(entry.id)
            return self.holder(entry).replace("for the ", "") or str(glance.attention or "")
        return "held" if entry.state is State.HELD else ""

    def holder(self, entry: QueueEntry) -> str:
        """Who the board is with, if not with this editor."""
        assert self.sitting is not None
        claim = self.sitting.claims.get(entry.id)
        if claim and not claim.is_stale:
            return f"with {claim.editor}"
        return "for the producer" if self.sitting.glance(entry.id).awaits_producer else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | QSize | None:
        item = self.rows[index.row()]
        if role == Qt.ItemDataRole.SizeHintRole:
            return ROW_SIZE
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if isinstance(item, str):
            return item
        to_check = ""
        if item.waits:
            holder = self.holder(item)
            to_check = f", waiting {holder}" if holder else f", {self.status(item) or 0} to check"
        state = f"{item.state.value.lower()}{to_check}"
        text = f"{self.name(item)}, {_heading(item)}: {state}\n{item.detail or item.id}"
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
