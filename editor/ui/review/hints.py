"""The hints above a newcomer's first board.

They never come back once they have been read, or once a board has been approved or rejected.
"""

import contextlib

from editor.desk.session import EditorSession
from editor.games.abilities import WordEditable
from editor.messages.errors import HandcapError
from editor.store.preferences import load_preferences, update_preferences
from editor.ui.widgets.basic import Button
from editor.ui.widgets.notices import Banner

HINTS = (
    "Players must find the Listed words. Bonus words are accepted, but nobody has to find them. "
    "The game refuses Discard words.",
    "To check holds the words that Handcap is unsure of. Agree with each, or move it. "
    "Either way your answer is remembered, and you are not asked again.",
    "When To check is empty, read the words below it, and approve the board. "
    "The manual is in the Help menu.",
)


class Hints(Banner):
    def __init__(self) -> None:
        self.next = Button("Next", lambda: self._read_up_to(self._hints_read + 1), "flat")
        self.dismiss = Button("Got it", lambda: self._read_up_to(len(HINTS)), "flat")
        super().__init__("hints", self.next, self.dismiss)
        self._hints_read = load_preferences().hints_read
        self._suits_the_game = False
        self._is_waiting = False

    def wait_while(self, is_something_else_said: bool) -> None:
        """Keeps out of sight while the window has another notice, so that it says one at a time."""
        self._is_waiting = is_something_else_said
        self._show()

    def follow(self, session: EditorSession) -> None:
        """Shows the next unread hint, if the open board is of a game that has word lists."""
        self._suits_the_game = isinstance(session.open_board.review.game, WordEditable)
        if self._hints_read < len(HINTS) and session.has_decided_a_board:
            self._read_up_to(len(HINTS))
        self._show()

    def _read_up_to(self, count: int) -> None:
        self._hints_read = count
        with contextlib.suppress(HandcapError):
            update_preferences(hints_read=count)
        self._show()

    def _show(self) -> None:
        self.next.setVisible(self._hints_read < len(HINTS) - 1)
        if self._suits_the_game and not self._is_waiting and self._hints_read < len(HINTS):
            self.say(HINTS[self._hints_read])
        else:
            self.say("")
