"""The card under the word table: the cap's slider, and every listed word at once."""

import html

from PySide6.QtCore import QEvent, QMargins, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QTextEdit, QWidget

from editor.games.grid.state import BoardState
from editor.ui.games.grid import meanings
from editor.ui.widgets import theme
from editor.ui.widgets.basic import (
    Button,
    ElidedLabel,
    column,
    explained,
    label,
    named,
    row,
    show_whole_lines,
    styled,
)
from editor.ui.widgets.theme import RIGHT
from editor.words.verdict import Verdict

_FONT_SIZES = (15, 14, 13, 12, 11, 10)
_LINE_SPACING = 1.42  # times the font size
_SCROLL_BAR = 10
_BEFORE_A_WORD = "\N{NO-BREAK SPACE}"
_CLICK_MARGINS = QMargins(2, 2, 4, 2)  # so that a click between two words finds one of them
_LEAST_AREA, _COMFORTABLE_AREA = 400, 900  # square pixels for a word


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The cap never acts unasked, and scrolling past it is not asking.


class CapControl(QWidget):
    """The cap's slider, with the count of listed words and the words on each side of the cut."""

    cap_moved = Signal(int, bool)  # the position, and whether it continues a drag

    def __init__(self, trim: QAction) -> None:
        super().__init__()
        self._dragged = False
        self.count = explained(ElidedLabel("caption"), meanings.BAND)
        self.count.hold_room_for("0,000 listed · band 00–000")
        self.slider = explained(named(_Slider(Qt.Orientation.Horizontal), "Cap"), meanings.CAP)
        self.slider.setPageStep(5)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._value_changed)
        self.slider.sliderReleased.connect(self._release)
        self.inside, self.outside = (
            ElidedLabel("small", RIGHT, Qt.TextElideMode.ElideLeft),
            ElidedLabel("small"),
        )
        top = row(
            self.count,
            explained(label("Cap", "muted"), meanings.CAP),
            (self.slider, 1),
            Button.of(trim, "Trim to band", "flat"),
        )
        cut = row(
            (self.inside, 1),
            label("← listed  |  bonus →", "cut"),
            (self.outside, 1),
            spacing=10,
        )
        self.setLayout(column(top, cut, spacing=1, margins=(0, 0, 0, 4)))

    def show_cap(self, board: BoardState) -> None:
        cap, (low, high), listed = board.cap, board.band, board.listed_count
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, cap.last)
            self.slider.setValue(cap.position)
        self.count.setText(f"{listed:,} listed · band {low}–{high}")
        inside, outside = (", ".join(words).upper() or "nothing" for words in cap.around_the_cut())
        self.inside.setText(inside)
        self.outside.setText(outside)
        self.slider.setAccessibleDescription(
            f"{listed} listed. Last in: {inside}. First out: {outside}."
        )

    def _value_changed(self, position: int) -> None:
        continues, self._dragged = self._dragged, self.slider.isSliderDown()
        self.cap_moved.emit(position, continues)

    def _release(self) -> None:
        self._dragged = False


def _markup(board: BoardState) -> str:
    """The listed words as HTML. Each has a space on both sides, which its highlight covers."""
    underlined = f'<u style="color: {theme.colours().accent}">{{}}</u>'
    bold = '<span style="font-weight: 600">{}</span>'

    def styled_word(word: str) -> str:
        text = bold.format(html.escape(word)) if word in board.theme.words else html.escape(word)
        return underlined.format(text) if word in board.changed else text

    return "".join(f"{_BEFORE_A_WORD}{styled_word(word)} " for word in board.words(Verdict.LISTED))


class ListedSet(QTextEdit):
    """The listed words, in the largest font that fits: changed ones underlined, a theme's bold."""

    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._board: BoardState | None = None
        self._current: str | None = None
        self._room_for, self._fitted_to = 0, QSize()
        styled(self, "bare", "The listed words")
        self.document().setDocumentMargin(0)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Listed tab is its keyboard form.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        self.viewport().unsetCursor()
        # The lines must not be wrapped again as the scroll bar comes and goes.
        self.setLineWrapMode(QTextEdit.LineWrapMode.FixedPixelWidth)

    @property
    def words(self) -> list[str]:
        """The words that are shown, in order."""
        return self.toPlainText().split()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 44)

    def sizeHint(self) -> QSize:
        wanted = self._room_for * _COMFORTABLE_AREA // max(self.width(), 200) + 26
        return QSize(200, min(wanted, self.window().height() * 23 // 100))

    def show_board(self, board: BoardState, *, is_another: bool) -> None:
        self._board = board
        if is_another:  # Only then, so that the cap's slider stays put while it is dragged.
            self._room_for = max(board.listed_count, board.band.high)
            self.updateGeometry()
        self._fill()

    def highlight(self, word: str | None) -> None:
        """Marks the selected word, if it is listed."""
        self._current = word
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._find(word)
        selection.format.setBackground(theme.colour("accent_soft"))
        self.setExtraSelections([selection] if selection.cursor.hasSelection() else [])

    def area(self, word: str) -> QRect:
        """A word's rectangle in the viewport; empty if the word is not listed."""
        cursor = self._find(word)
        if not cursor.hasSelection():
            return QRect()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(start)
        first = self.cursorRect(cursor)
        cursor.setPosition(end - 1)  # After its last space, the cursor may be on the next line.
        return first.united(self.cursorRect(cursor))

    def _find(self, word: str | None) -> QTextCursor:
        if not word:
            return QTextCursor()
        return self.document().find(f" {word} ", 0, QTextDocument.FindFlag.FindCaseSensitively)

    def _fill(self) -> None:
        if self._board is None:
            return
        markup, bar = _markup(self._board), self.verticalScrollBar()
        scroll = bar.value()
        must_scroll = self._board.listed_count * _LEAST_AREA > self.width() * self.height()
        for pixels in _FONT_SIZES[-1:] if must_scroll else _FONT_SIZES:
            line_height = round(pixels * _LINE_SPACING)
            style = f"font-size: {pixels}px; line-height: {line_height}px; white-space: pre-wrap"
            self.setHtml(f'<div style="{style}">{markup}</div>')
            if self.document().size().height() <= self.height():
                break
        show_whole_lines(self, line_height)
        bar.setSingleStep(line_height)
        bar.setValue(scroll)
        self.highlight(self._current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.size() != self._fitted_to:  # or only the scroll bar has come or gone
            self._fitted_to = self.size()
            self.setLineWrapColumnOrWidth(self.width() - _SCROLL_BAR)
            self.updateGeometry()
            self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fill()  # The text holds the theme's colours.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        up_to_click = self.document().toRawText()[: self.cursorForPosition(point).position() + 1]
        if count := up_to_click.count(_BEFORE_A_WORD):
            nearest = self.words[count - 1]
            if self.area(nearest).marginsAdded(_CLICK_MARGINS).contains(point):
                self.word_chosen.emit(nearest)
