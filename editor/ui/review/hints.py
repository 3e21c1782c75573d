"""A few hints over a newcomer's first board. They go for good once read, or once one is decided."""

import contextlib

from editor.desk.session import EditorSession
from editor.games.abilities import WordEditable
from editor.messages.errors import HandcapError
from editor.store.preferences import load_preferences, update_preferences
from editor.ui.widgets.basic import Button
from editor.ui.widgets.notices import Banner

HINTS = (
    "Players must find the Listed words. Bonus words are accepted, but nobody has to find them. "
    "The game refuses a Discard.",
    "To check holds the words that Handcap is unsure of. Agree with each, or move it. "
    "Either way your answer is remembered, and you are not asked again.",
    "When To check is empty, approve the board. Point at Cap, band, Rank or the difficulty "
    "to see what each means. Help has the manual.",
)


class Hints(Banner):
    def __init__(self) -> None:
        self.next = Button("Next", lambda: self._read_up_to(self._read + 1), "flat")
        self.dismiss = Button("Got it", lambda: self._read_up_to(len(HINTS)), "flat")
        super().__init__("hints", self.next, self.dismiss)
        self._read, self._is_wanted = load_preferences().hints_read, False

    def follow(self, session: EditorSession) -> None:
        self._is_wanted = isinstance(session.open_board.review.game, WordEditable)
        if self._read < len(HINTS) and session.has_decided_a_board:
            self._read_up_to(len(HINTS))
        self._show()

    def _read_up_to(self, count: int) -> None:
        self._read = count
        with contextlib.suppress(HandcapError):
            update_preferences(hints_read=count)
        self._show()

    def _show(self) -> None:
        self.next.setVisible(self._read < len(HINTS) - 1)
        self.say(HINTS[self._read] if self._is_wanted and self._read < len(HINTS) else "")
