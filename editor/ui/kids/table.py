"""The Kids view's table of words. Its rows grow, so that a meaning is never cut short."""

import datetime as dt
from itertools import starmap

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.desk.kids.attention import Attention
from editor.desk.kids.kids_words import KidsWord
from editor.messages.phrases import short_day
from editor.ui.widgets.basic import Index
from editor.ui.widgets.table import ROW_HEIGHT, Column, Table, muted
from editor.words.facts import Mark

_SIGNS = {Mark.FINE: "✓", Mark.TOO_HARD: "↓", Mark.LEAVE_OUT: "○", Mark.UNSUITABLE: "✗"}
_TONES = {"fine": "accent", "unsuitable": "danger"}
_ROW_PADDING, _CELL_PADDING = 8, 15  # in pixels, down and across


def _mark_text(word: KidsWord) -> str:
    if word.awaits_vetting:
        return "? unvetted"
    return f"{_SIGNS[Mark(word.mark)]} {word.mark}" if word.mark else "none needed"


def _mark_tone(word: KidsWord) -> str:
    return "warning" if word.awaits_vetting else _TONES.get(word.mark, "muted")


def _why_tone(word: KidsWord) -> str:
    return "muted" if word.attention is Attention.NONE else "text"


def _first_date_text(word: KidsWord) -> str:
    return short_day(word.first_date) if word.first_date else "undated"


_MEANING: Column[KidsWord] = Column("Meaning (model-written)", 300, lambda word: word.meaning)
_COLUMNS: list[Column[KidsWord]] = [
    Column("Word", 104, lambda word: word.word.upper(), bold=True),
    _MEANING,
    Column("Also covers", 124, lambda word: " ".join(word.forms), muted),
    Column("Mark", 98, _mark_text, _mark_tone),
    Column("Verdict", 62, lambda word: word.verdict.title()),
    Column(
        "Why", 186, lambda word: word.reason, _why_tone, lambda word: (word.attention, word.reason)
    ),
    Column("First on", 66, _first_date_text, muted, lambda word: word.first_date or dt.date.max),
]


class KidsTable(Table[KidsWord]):
    def __init__(self) -> None:
        super().__init__("Kids words", _COLUMNS, lambda word: word.word, many=True)
        self._heights: dict[tuple[str, int], int] = {}  # by a cell's text and width
        self.setWordWrap(True)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_COLUMNS.index(_MEANING), QHeaderView.ResizeMode.Stretch)
        for changed in (self.picked, header.sectionResized, self.verticalScrollBar().valueChanged):
            changed.connect(self._fit_rows_in_sight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows_in_sight()

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        """First fits the rows that may come into sight above it, which would push it out."""
        screenful = self.viewport().height() // ROW_HEIGHT
        for row in range(max(index.row() - screenful, 0), index.row() + 1):
            self._fit(row)
        super().scrollTo(index, hint)

    def _fit_rows_in_sight(self) -> None:
        """To fit every row after each mark would be slow."""
        row = max(self.rowAt(0), 0)
        while row < len(self.rows) and self.rowViewportPosition(row) < self.viewport().height():
            self._fit(row)
            row += 1

    def _fit(self, row: int) -> None:
        """Gives a row the height that its text needs. Qt's own hint leaves out the padding."""
        word = self.rows[row]
        cells = ((column.text(word), self.columnWidth(at)) for at, column in enumerate(_COLUMNS))
        self.setRowHeight(row, max(ROW_HEIGHT, *starmap(self._height_for, cells)))

    def _height_for(self, text: str, width: int) -> int:
        if (text, width) not in self._heights:
            room = QRect(0, 0, width - _CELL_PADDING, 0)
            needed = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text)
            self._heights[text, width] = needed.height() + _ROW_PADDING
        return self._heights[text, width]
