"""The choice of a board to replace a rejected one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from editor.desk.proposals.surroundings import Replacement
from editor.games.grid.formats import GridProposal
from editor.games.grid.generator import offers_for
from editor.games.grid.offers import OFFERED, Choice
from editor.games.models import Model
from editor.ui.games.grid.bench.cards import ChoiceCards
from editor.ui.shell.controller import Controller
from editor.ui.widgets.dialogs import Dialog

_SIZE = QSize(1180, 720)
_NONE_FOUND = "No good board was found for this day. You can still reject this one."


def _choices(search: Replacement) -> list[Choice]:
    offers = offers_for(search.request, search.context, OFFERED)
    return [Choice.of(offer, search.request.theme) for offer in offers]


class ReplacementDialog(Dialog):
    """Offers five boards, with the best chosen. Accepting early takes the best when it is found."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        search: Replacement,
        then: Callable[[Model | None], object],
    ) -> None:
        self.cards = ChoiceCards()
        super().__init__(
            parent,
            "Choose its replacement",
            (self.cards, 1),
            accept="Reject, and use this board",
            cancel="Keep the old board",
        )
        self._theme = search.request.theme
        self._then = then
        self._is_searching = True
        self._accepts_when_found = False
        self.fill_screen(_SIZE)
        self.cards.say("Looking for boards… Press Return to take the best.")
        self.cards.take_focus()
        self.cards.taken.connect(self.accept)
        self.finished.connect(controller.board_search.forget)
        controller.board_search.run(partial(_choices, search), self._show, self._show_failure)

    def _show(self, choices: list[Choice]) -> None:
        if not choices:
            self._show_failure(_NONE_FOUND)
            return
        self._is_searching = False
        self.cards.show_choices(choices)
        if self._accepts_when_found:
            self.accept()

    def _show_failure(self, message: str) -> None:
        self._is_searching = False
        self.cards.say(message)
        self.accept_button.setText("Reject, with no replacement")

    def accept(self) -> None:
        if self._is_searching:
            self._accepts_when_found = True
            self.cards.say("Looking for the best board…")
            return
        choice = self.cards.chosen
        super().accept()
        self._then(GridProposal.of(choice.letters, self._theme) if choice else None)
