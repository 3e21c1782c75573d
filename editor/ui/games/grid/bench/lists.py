"""The lists under the bench's board: a tile's best letters, and the board's words."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from editor.games.grid.bench_helper import LetterChoice
from editor.games.grid.tiles import Path
from editor.messages.phrases import some_words
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE
from editor.words.verdict import Verdict

_VALUE = Qt.ItemDataRole.UserRole
_TILE_SIDE = 26
_AROUND_THE_TEXT = 36  # pixels, for the margins and the scroll bar
_MOST_WORDS_SHOWN = 400
_HEADINGS = {Verdict.LISTED: "Listed:", Verdict.BONUS: "Bonus:", Verdict.DISCARD: "Discard:"}


class _List(QListWidget):
    """A list whose rows each stand for a text. Return or a double click picks one."""

    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "flow", name)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFont(theme.font(12))
        self.setSpacing(2)
        self.itemDoubleClicked.connect(self._pick)

    @property
    def current(self) -> str:
        items = self.selectedItems()
        return str(items[0].data(_VALUE)) if items else ""

    def _add(self, text: str, value: str = "") -> QListWidgetItem:
        """Adds a row. One with no value is only a remark."""
        item = QListWidgetItem(text, self)
        item.setData(_VALUE, value)
        if not value:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        return item

    def say(self, remark: str) -> None:
        self.clear()
        self._add(remark)

    def _pick(self) -> None:
        if self.current:
            self.picked.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)


class LetterList(_List):
    def __init__(self) -> None:
        super().__init__("The best letters for the selected tile")
        self.setWordWrap(True)
        self.setIconSize(QSize(_TILE_SIDE, _TILE_SIDE))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)

    def show_letters(self, choices: Sequence[LetterChoice]) -> None:
        self.clear()
        for choice in choices:
            lines = [f"Gains {' '.join(choice.gained) or 'nothing'}"]
            if choice.lost:
                lines.append(f"Loses {' '.join(choice.lost)}")
            if choice.lost_from_theme:
                lines.insert(0, f"! Loses {some_words(choice.lost_from_theme)} from the theme")
            if choice.unwanted:
                lines.insert(0, f"! Spells {' '.join(choice.unwanted).upper()}")
            item = self._add("\n".join(lines), choice.letter)
            # Qt's own height for a row leaves out the icon's width, and so cuts the last line.
            room = QRect(0, 0, self.width() - _TILE_SIDE - _AROUND_THE_TEXT, 0)
            text = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
            item.setSizeHint(QSize(room.width(), max(text.height(), _TILE_SIDE) + 4))
            item.setIcon(self._tile(choice.letter))
            spoken = f"{choice.letter.upper()}. {'. '.join(lines)}"
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)

    def _tile(self, letter: str) -> QIcon:
        """A small picture of a tile with this letter."""
        picture = QPixmap(self.iconSize() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(Qt.GlobalColor.transparent)
        area = QRect(0, 0, _TILE_SIDE, _TILE_SIDE)
        with QPainter(picture) as painter:
            fill_rounded(painter, area, theme.colour("accent_soft"), 5)
            pixels = 14 if len(letter) < 3 else 9
            draw_text(
                painter, area, letter.title(), theme.colours().text, pixels, CENTRE, bold=True
            )
        return QIcon(picture)


class WordList(_List):
    def __init__(self) -> None:
        super().__init__("The board's words")
        self._paths: Mapping[str, Path] = {}
        self.listed_count = 0
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)

    @property
    def path(self) -> Path:
        """The selected word's path."""
        return self._paths.get(self.current, ())

    def show_words(self, words: Mapping[str, tuple[Verdict, Path]]) -> None:
        self.clear()
        self._paths = {word: path for word, (_, path) in words.items()}
        self.listed_count = sum(verdict is Verdict.LISTED for verdict, _ in words.values())
        for verdict, heading in _HEADINGS.items():
            if group := [word for word, (its, _) in words.items() if its is verdict]:
                # As wide as the list, so that it has a line to itself.
                line = QSize(self.width() - _AROUND_THE_TEXT, self.fontMetrics().height() + 4)
                self._add(heading).setSizeHint(line)
                for word in group[:_MOST_WORDS_SHOWN]:
                    self._add(word, word)
                if rest := group[_MOST_WORDS_SHOWN:]:
                    self._add(f"and {len(rest):,} more")
        if not words:
            self._add("These letters spell no word yet.")
