"""Boards on offer, side by side, each with its list and where it falls short."""

import html
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QRadioButton,
    QSizePolicy,
    QStackedWidget,
    QTextEdit,
    QWidget,
)

from editor.games.grid.offers import OFFERED, Choice
from editor.games.grid.tiles import Path, rows_of, size_of
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Button, column, explained, frame, label, row, styled
from editor.ui.widgets.theme import CENTRE

_BOARD_HEIGHT = 150


class SmallBoard(QWidget):
    """A choice's letters. Its theme's tiles are shaded, and any changed ones outlined."""

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self.path: Path = ()  # drawn as a line, from a ring
        self.setFixedHeight(_BOARD_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.choice is None:
            return
        letters, colours = self.choice.letters, theme.colours()
        size = size_of(letters)
        side = min(self.width(), self.height()) // size
        left = (self.width() - side * size) // 2
        areas = [
            QRectF(left + tile % size * side, tile // size * side, side, side)
            for tile in range(len(letters))
        ]
        on_a_path = {tile for path in self.choice.theme_paths.values() for tile in path}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tile, area in enumerate(areas):
                is_changed = tile in self.choice.changed
                edge = colours.warning if is_changed else colours.edge
                painter.setPen(QPen(QColor(edge), 2.5 if is_changed else 1))
                painter.setBrush(
                    QColor(colours.accent_soft if tile in on_a_path else colours.window)
                )
                painter.drawRoundedRect(area.adjusted(1.5, 1.5, -1.5, -1.5), 5, 5)
            if self.path:
                self._paint_path(painter, areas, side)
            painter.setPen(QColor(colours.text))
            for letter, area in zip(letters, areas, strict=True):
                painter.setFont(theme.font(side * 0.45 / len(letter) ** 0.5, bold=True))
                painter.drawText(area, CENTRE, letter.title())

    def _paint_path(self, painter: QPainter, areas: list[QRectF], side: int) -> None:
        colour = theme.colour("accent")
        colour.setAlphaF(0.45)
        painter.setPen(QPen(colour, 2.2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline([areas[tile].center() for tile in self.path])
        painter.drawEllipse(areas[self.path[0]].center(), side * 0.36, side * 0.36)


class ChoiceCard(QFrame):
    def __init__(self, number: int) -> None:
        super().__init__()
        styled(self, "card")
        self._number = number
        self.button = QRadioButton()
        self.board = SmallBoard()
        self._path_step = 0
        self.next_path = Button("", partial(self.show_path, 1), "flat")
        self.next_path.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # By keyboard, it is P.
        explained(self.next_path, "The theme's word whose path is drawn. Click for the next (P).")
        self.details = styled(QTextEdit(readOnly=True), "bare", f"About board {number}")
        self.details.document().setDocumentMargin(0)
        self.details.setFont(theme.font(12))
        self.details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.details.viewport().unsetCursor()
        self.setLayout(
            column(
                self.button,
                self.board,
                self.next_path,
                (self.details, 1),
                spacing=5,
                margins=(8, 8, 6, 8),
            )
        )
        # The cards share the row equally, and one that is hidden keeps its place.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def show_choice(self, choice: Choice) -> None:
        self.button.setText(choice.headline)
        self.board.choice = choice
        self._path_step = 0
        self.show_path(0)
        self.details.setHtml(_details(choice))
        rows = ", ".join(" ".join(row) for row in rows_of(choice.letters)).upper()
        self.button.setAccessibleName(f"Board {self._number}: {choice.headline}")
        self.button.setAccessibleDescription(f"{rows}. {self.details.toPlainText()}")

    def show_path(self, step: int) -> None:
        """Draws one of the theme's paths, since several at once are a tangle."""
        paths = list(self.board.choice.theme_paths.items()) if self.board.choice else []
        self._path_step = (self._path_step + step) % max(len(paths), 1)
        word, self.board.path = paths[self._path_step] if paths else ("", ())
        place = f"  {self._path_step + 1}/{len(paths)}" if len(paths) > 1 else ""
        self.next_path.setText(f"{word.upper()}{place}")
        self.next_path.setVisible(bool(paths))
        self.board.update()


def _details(choice: Choice) -> str:
    """What a card says under its board, as HTML."""
    colours = theme.colours()

    def paragraph(text: str, colour: str = colours.text, lead: str = "") -> str:
        style = f"margin: 0 0 6px 0; color: {colour}"
        return f'<p style="{style}"><b>{lead}</b> {html.escape(text)}</p>'

    def words(lead: str, some: Iterable[str]) -> str:
        return paragraph(text, lead=lead) if (text := " ".join(some)) else ""

    parts = [paragraph(text, colours.accent, "✓") for text in choice.repairs]
    # A new board is bound to lose these, so only a small change is warned of them.
    if choice.changed:
        parts += [paragraph(text, colours.warning, "!") for text in choice.losses]
    parts += [paragraph(text, colours.warning, "!") for text in choice.drawbacks]
    if not choice.drawbacks:
        loses_something = choice.changed and choice.losses
        verdict = "Otherwise it meets every target." if loses_something else "Meets every target."
        parts.append(paragraph(verdict, colours.muted))
    if choice.losses and not choice.changed:
        parts.append(paragraph(" ".join(choice.losses), colours.muted))
    if choice.word_of_the_day:
        parts.append(paragraph(choice.word_of_the_day.upper(), lead="★"))
    parts += [words("To check", choice.to_check), words("Gains", choice.gained)]
    parts += [words("Loses", choice.lost), words("Lists", choice.listed)]
    return "".join(parts)


class ChoiceCards(QStackedWidget):
    """A row of cards, of which one is chosen; or a message, while there are none.

    With the keyboard on them, the arrows and the digits choose, and Page Down scrolls the chosen.
    """

    taken = Signal()  # by a double click or Space

    def __init__(self) -> None:
        super().__init__()
        self.choices: Sequence[Choice] = ()
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(CENTRE)
        self.cards = [ChoiceCard(number) for number in range(1, OFFERED + 1)]
        self._buttons = QButtonGroup(self)
        for number, card in enumerate(self.cards):
            self._buttons.addButton(card.button, number)
            for part in (card, card.button, card.details.viewport()):
                part.installEventFilter(self)
        self.addWidget(frame(row(self.message, margins=(40, 0, 40, 0)), "card"))
        self.addWidget(frame(row(*((card, 1) for card in self.cards), spacing=6)))

    @property
    def chosen(self) -> Choice | None:
        return self.choices[self._buttons.checkedId()] if self.choices else None

    @property
    def has_the_keyboard(self) -> bool:
        focused = self.window().focusWidget()
        return focused is self or (focused is not None and self.isAncestorOf(focused))

    def take_focus(self) -> None:
        (self.cards[self._buttons.checkedId()].button if self.choices else self).setFocus()

    def say(self, message: str) -> None:
        """Shows a message in place of the cards."""
        had_the_keyboard = self.has_the_keyboard
        self.choices = ()
        self.message.setText(message)
        self.setAccessibleName(message)
        self.setCurrentIndex(0)
        if had_the_keyboard:
            self.take_focus()

    def show_choices(self, choices: Sequence[Choice]) -> None:
        had_the_keyboard = self.has_the_keyboard
        self.choices = choices
        for card, choice in zip(self.cards, choices, strict=False):
            card.show_choice(choice)
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(choices))
        self.setAccessibleName("Boards on offer")
        self.setCurrentIndex(1)
        self.cards[0].button.setChecked(True)
        if had_the_keyboard:
            self.take_focus()

    def _choose(self, number: int) -> None:
        if 0 <= number < len(self.choices):
            self.cards[number].button.setChecked(True)
            self.take_focus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            return self._key(event)
        is_double = kind == QEvent.Type.MouseButtonDblClick
        if isinstance(event, QMouseEvent) and (is_double or kind == QEvent.Type.MouseButtonPress):
            assert isinstance(watched, QWidget)
            self._choose(next(n for n, card in enumerate(self.cards) if card.isAncestorOf(watched)))
            if is_double:
                self.taken.emit()
            return True
        return False

    def _key(self, event: QKeyEvent) -> bool:
        card = self.cards[self._buttons.checkedId()]
        bar = card.details.verticalScrollBar()
        if event.text().isdecimal():
            self._choose(int(event.text()) - 1)
        elif event.key() == Qt.Key.Key_Space:
            self.taken.emit()
        elif event.key() == Qt.Key.Key_P:
            card.show_path(1)
        elif event.key() == Qt.Key.Key_PageDown:
            bar.setValue(bar.value() + bar.pageStep())
        elif event.key() == Qt.Key.Key_PageUp:
            bar.setValue(bar.value() - bar.pageStep())
        else:
            return False
        return True
