"""A chain of words as rows of tiles, with the letter that each step changed picked out."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.games.ladder.graph import changed_places
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled
from editor.ui.widgets.painting import draw_text
from editor.ui.widgets.theme import CENTRE, RIGHT

# The pitch is the distance from one tile to the next, across or down.
_SMALLEST_PITCH = 30
_LARGEST_PITCH = 62
_NOTE_WIDTH = 64


class Look(Enum):
    """How a rung's tiles are drawn."""

    PLAYED = auto()
    MARKED = auto()  # outlined: the player's latest word, or the word that QA asked about
    REFUSED = auto()
    WAITING = auto()  # dashed: a step not yet played, or the target not yet reached


class Rung(NamedTuple):
    """One row of tiles."""

    word: str
    note: str  # written to its left, such as "Start" or the step's number
    look: Look = Look.PLAYED
    chosen_place: int | None = None  # the index of the letter that is about to be changed


class Rungs(QWidget):
    tapped = Signal(int, int)  # the index of a rung, and of a letter in its word

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "The ladder")
        self.rungs: Sequence[Rung] = ()
        self._length = 0  # tiles to a rung

    def draw(self, rungs: Sequence[Rung], length: int) -> None:
        self.rungs = rungs
        self._length = length
        self.setMinimumHeight(_SMALLEST_PITCH * len(rungs))
        descriptions = (f"{rung.note}: {rung.word.upper()}" for rung in rungs if rung.word)
        self.setAccessibleDescription(", ".join(descriptions))
        self.update()

    def tile(self, index: int, place: int) -> QRect:
        """The rectangle of one letter of one rung. The ladder is centred in the widget."""
        across = (self.width() - 2 * _NOTE_WIDTH) // self._length
        pitch = min(self.height() // len(self.rungs), across, _LARGEST_PITCH)
        pitch = max(pitch, _SMALLEST_PITCH)
        left = (self.width() - self._length * pitch) // 2
        top = (self.height() - len(self.rungs) * pitch) // 2
        cell = QRect(left + place * pitch, top + index * pitch, pitch, pitch)
        return cell.adjusted(3, 3, -3, -3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in range(len(self.rungs)):
            for place in range(self._length):
                if self.tile(index, place).contains(event.position().toPoint()):
                    self.tapped.emit(index, place)
                    return

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, rung in enumerate(self.rungs):
                first = self.tile(index, 0)
                area = QRect(0, first.top(), first.left() - 10, first.height())
                draw_text(painter, area, rung.note, theme.colours().muted, 12, RIGHT)
                changed = changed_places(self.rungs[index - 1].word, rung.word) if index else []
                for place in range(self._length):
                    _draw_tile(painter, self.tile(index, place), rung, place, place in changed)


def _draw_tile(painter: QPainter, area: QRect, rung: Rung, place: int, is_changed: bool) -> None:
    colours = theme.colours()
    ink, fill = colours.text, colours.surface
    pen = QPen(QColor(colours.edge), 1)
    if rung.look is Look.WAITING:
        ink, fill = colours.muted, colours.window
        pen = QPen(QColor(colours.faint), 1, Qt.PenStyle.DashLine)
    elif rung.look is Look.REFUSED:
        ink = colours.danger
        pen = QPen(QColor(colours.danger), 1.5)
        if is_changed:
            fill = colours.danger_soft
    elif is_changed:
        ink, fill = colours.accent, colours.accent_soft
    if rung.look is Look.MARKED:
        pen = QPen(QColor(colours.accent), 2)
    if place == rung.chosen_place:
        ink, fill = colours.on_accent, colours.accent
    painter.setPen(pen)
    painter.setBrush(QColor(fill))
    corner = area.width() / 6
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)
    letter = rung.word[place : place + 1].upper()  # empty past the end of a half-typed word
    draw_text(painter, area, letter, ink, area.height() * 0.5, CENTRE, bold=True)
