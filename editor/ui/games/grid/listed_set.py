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
_BEFORE_A_WORD = "\N{NO-BREAK SPACE}"  # There is one before each word, and none elsewhere.
_CLICK_MARGINS = QMargins(2, 2, 4, 2)  # so that a click between two words finds one of them
_LEAST_AREA = 400  # square pixels for a word; with less, only the smallest font is worth trying
_COMFORTABLE_AREA = 900  # what the list asks its layout for
_SPARE_HEIGHT = 26
_NARROWEST = 200
_MOST_PERCENT_OF_WINDOW = 23  # of its height


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past the slider must not move the cap.


class CapControl(QWidget):
    """The cap's slider and the count of listed words.

    Under the slider are the next words that it would move: listed ones `inside` the cap, and bonus
    ones `outside` it.
    """

    # The new position, and whether this continues a drag. A whole drag is one step to undo.
    cap_moved = Signal(int, bool)

    def __init__(self, trim: QAction) -> None:
        super().__init__()
        self._is_dragging = False
        self.count = explained(ElidedLabel("caption"), meanings.BAND)
        self.count.hold_room_for("0,000 listed · band 00–000")
        self.slider = explained(named(_Slider(Qt.Orientation.Horizontal), "Cap"), meanings.CAP)
        self.slider.setPageStep(5)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._value_changed)
        self.slider.sliderReleased.connect(self._release)
        self.inside = ElidedLabel("small", RIGHT, Qt.TextElideMode.ElideLeft)
        self.outside = ElidedLabel("small")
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
        cap = board.cap
        low, high = board.band
        listed = board.listed_count
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, cap.last)
            self.slider.setValue(cap.position)
        self.count.setText(f"{listed:,} listed · band {low}–{high}")
        inside, outside = (", ".join(words).upper() or "nothing" for words in cap.around_the_cut())
        self.inside.setText(inside)
        self.outside.setText(outside)
        self.slider.setAccessibleDescription(
            f"{listed} listed. Next to become bonus: {inside}. Next to become listed: {outside}."
        )

    def _value_changed(self, position: int) -> None:
        continues = self._is_dragging
        self._is_dragging = self.slider.isSliderDown()
        self.cap_moved.emit(position, continues)

    def _release(self) -> None:
        self._is_dragging = False


def _markup(board: BoardState) -> str:
    """The listed words as HTML. Each has a space on both sides, which its highlight covers."""
    accent = theme.colours().accent

    def styled_word(word: str) -> str:
        text = html.escape(word)
        if word in board.theme.words:
            text = f'<span style="font-weight: 600">{text}</span>'
        if word in board.changed:
            text = f'<u style="color: {accent}">{text}</u>'
        return text

    return "".join(f"{_BEFORE_A_WORD}{styled_word(word)} " for word in board.words(Verdict.LISTED))


class ListedSet(QTextEdit):
    """All the listed words as one paragraph, in the largest font that fits.

    Changed words are underlined, and a theme's words are bold. A click on a word chooses it.
    """

    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._board: BoardState | None = None
        self._current: str | None = None
        self._expected_count = 0  # how many words to ask the layout for room for
        self._fitted_to = QSize()  # the widget's size when the font was last chosen
        styled(self, "bare", "The listed words")
        self.document().setDocumentMargin(0)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # By keyboard, use the Listed tab instead.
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
        return QSize(_NARROWEST, 44)

    def sizeHint(self) -> QSize:
        area = self._expected_count * _COMFORTABLE_AREA
        wanted = area // max(self.width(), _NARROWEST) + _SPARE_HEIGHT
        tallest = self.window().height() * _MOST_PERCENT_OF_WINDOW // 100
        return QSize(_NARROWEST, min(wanted, tallest))

    def show_board(self, board: BoardState, *, is_new_board: bool) -> None:
        self._board = board
        # Resizing after each edit would move the cap's slider while it is being dragged.
        if is_new_board:
            self._expected_count = max(board.listed_count, board.band.high)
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
        # Qt's search treats the no-break space before a word as an ordinary space.
        return self.document().find(f" {word} ", 0, QTextDocument.FindFlag.FindCaseSensitively)

    def _fill(self) -> None:
        """Tries each font size from the largest down, until the words fit without scrolling."""
        if self._board is None:
            return
        markup = _markup(self._board)
        bar = self.verticalScrollBar()
        scroll = bar.value()
        must_scroll = self._board.listed_count * _LEAST_AREA > self.width() * self.height()
        font_sizes = _FONT_SIZES[-1:] if must_scroll else _FONT_SIZES
        for pixels in font_sizes:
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
        # This is also called when the scroll bar comes or goes, and then nothing needs to change.
        if self.size() != self._fitted_to:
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
        # Counting the no-break spaces up to the click gives the number of the nearest word.
        up_to_click = self.document().toRawText()[: self.cursorForPosition(point).position() + 1]
        if count := up_to_click.count(_BEFORE_A_WORD):
            nearest = self.words[count - 1]
            if self.area(nearest).marginsAdded(_CLICK_MARGINS).contains(point):
                self.word_chosen.emit(nearest)
