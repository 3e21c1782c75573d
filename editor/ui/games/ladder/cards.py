"""The cards under the ladder's graph: the selected word, and the routes with the checks."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from editor.games.ladder.graph import route_text
from editor.games.ladder.state import LadderState
from editor.games.protocol import Check
from editor.ui.games.ladder import wording
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, label, row, styled
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.theme import RIGHT

_CAPTION_WIDTH = 104


class WordCard(QFrame):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.rank = label(role="heading"), ElidedLabel("muted", RIGHT)
        self.meaning = DefinitionView("Definition")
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

    def show_word(self, ladder: LadderState, word: str | None) -> None:
        self.word.setText(word.upper() if word else "No word selected")
        self.rank.setText(wording.rank_and_suitability(ladder, word) if word else "")
        self.meaning.setText(wording.meaning(ladder, word) if word else "")


class RoutesCard(QFrame):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        styled(self, "card", "Routes and checks")
        self.shown, self.everyday, self.checks = ElidedLabel(), ElidedLabel("muted"), ChecksList()
        self.reset = Button.of(actions["ladder_reset_route"], "Reset", "flat", hint=False)
        shown, everyday = label("Players see", "caption"), label("Everyday words", "caption")
        for caption in (shown, everyday):
            caption.setFixedWidth(_CAPTION_WIDTH)
        self.setLayout(
            column(
                row(shown, (self.shown, 1), self.reset, spacing=4),
                row(everyday, (self.everyday, 1), spacing=4, margins=(0, 0, 0, 6)),
                (self.checks, 1),
                spacing=3,
                margins=(14, 8, 8, 6),
            )
        )

    def show_ladder(self, ladder: LadderState, checks: Sequence[Check]) -> None:
        self.shown.setText(route_text(ladder.route) or "None")
        self.everyday.setText(wording.everyday_route_text(ladder))
        self.checks.show_checks(checks)
