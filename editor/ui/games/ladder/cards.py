"""The cards under the ladder's graph: the selected word, and the routes with the checks."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from editor.games.ladder.graph import route_text
from editor.games.ladder.state import LadderState
from editor.games.protocol import Check
from editor.ui.games.ladder import wording
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, label, row, styled
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.theme import RIGHT

_CAPTION_WIDTH = 104
_CHECKS_HEIGHT = 64
_FOUR_LINES = "x\nx\nx\nx"  # the least room that is kept for a definition


class LadderWordCard(QFrame):
    """The selected word and its whole definition."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word = label(role="heading")
        self.rank = ElidedLabel("muted", RIGHT)
        self.meaning = label(wrap=True)
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.meaning.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._meanings: list[str] = []
        self.through = Button.of(actions["ladder_through"], "Route through it")
        self.strike = Button.of(actions["ladder_strike"], "Strike")
        self.setLayout(
            column(
                row(self.word, (self.rank, 1)),
                (self.meaning, 1),
                row(self.through, self.strike, STRETCH),
                spacing=6,
                margins=(14, 10, 14, 12),
            )
        )

    def make_room_for(self, ladder: LadderState) -> None:
        """Makes the card tall enough for the ladder's longest definition.

        If it were resized for each word, the graph above it would jump as the selection moved.
        """
        self._meanings = [wording.meaning(ladder, word) for word in ladder.words]
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        font = self.meaning.font()
        width = self.meaning.width()
        texts = [_FOUR_LINES, *self._meanings]
        self.meaning.setFixedHeight(
            max(wording.wrapped_height(text, font, width) for text in texts)
        )

    def show_word(self, ladder: LadderState, word: str | None) -> None:
        self.word.setText(word.upper() if word else "No word selected")
        self.rank.setText(wording.rank_and_suitability(ladder, word) if word else "")
        self.meaning.setText(wording.meaning(ladder, word) if word else "")


class RoutesCard(QFrame):
    """The route that players see, the best route through everyday words, and the checks."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        styled(self, "card", "Routes and checks")
        self.shown = label(wrap=True)
        self.everyday = label(role="muted", wrap=True)
        self.checks = ChecksList()
        self.checks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.checks.setMinimumHeight(_CHECKS_HEIGHT)
        self.reset = Button.of(actions["ladder_reset_route"], "Reset", "flat", hint=False)
        shown_caption = label("Players see", "caption")
        everyday_caption = label("Everyday route", "caption")
        for caption in (shown_caption, everyday_caption):
            caption.setFixedWidth(_CAPTION_WIDTH)
        self.setLayout(
            column(
                row(shown_caption, (self.shown, 1), self.reset, spacing=4),
                row(everyday_caption, (self.everyday, 1), spacing=4, margins=(0, 0, 0, 6)),
                (self.checks, 1),
                spacing=3,
                margins=(14, 8, 8, 6),
            )
        )

    def show_ladder(self, ladder: LadderState, checks: Sequence[Check]) -> None:
        self.shown.setText(route_text(ladder.route) or "No route")
        self.everyday.setText(wording.everyday_route_text(ladder))
        self.checks.show_checks(checks)
