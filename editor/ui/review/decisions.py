"""The Approve and Reject commands, with their questions about warnings and reasons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from editor.desk.core.review import Assessment
from editor.desk.proposals.surroundings import Replacement
from editor.desk.review.decisions import REJECTION_REASONS
from editor.desk.session import EditorSession
from editor.games.models import Model
from editor.games.protocol import Level
from editor.messages.phrases import counted
from editor.ui.games.base import Panel
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Item, label
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.dialogs import Dialog, ReasonDialog, ReportBox, ask_reason


class DecisionActions:
    def __init__(
        self, window: QWidget, controller: Controller, open_panel: Callable[[], Panel]
    ) -> None:
        self._window = window
        self._controller = controller
        self._open_panel = open_panel

    def approve(self) -> None:
        """Approves the open board, or first asks about its warnings.

        It does nothing if the board has only just appeared: see `Controller.unsettle`.
        """
        if not self._controller.accepts_approvals:
            # Each stray press starts the wait again, for keyboards whose repeats look like presses.
            self._controller.pause_approvals()
            return
        self._controller.run(self._approve_or_ask)

    def _approve_or_ask(self, session: EditorSession) -> str | None:
        shown = session.open_board
        if not session.warnings_to_accept(self._open_panel().words_in_sight()):
            return self._approve(session, shown)
        dialog = WarningsDialog(self._window, shown)
        dialog.ask(lambda: self._controller.run(partial(self._approve, shown=shown)))
        return None

    def _approve(self, session: EditorSession, shown: Assessment) -> str:
        record = session.approve(shown, accept_warnings=True)
        workspace = session.desk.workspace
        assert record.date is not None
        file = workspace.relative(workspace.puzzle_file(record.date, record.mode))
        if shown.unread:
            return f"Approved: {file}. Marked {counted(len(shown.unread), 'word')} fine."
        return f"Approved: {file}"

    def reject(self, near: QWidget) -> None:
        """Offers the usual reasons in a menu above `near`, and rejects the open board for one."""
        session = self._controller.session
        shown = session.shown if session else None
        if shown is None:
            return
        question = "Why are you rejecting it? Your reason is kept in the board's history."
        typing_dialog = partial(
            ReasonDialog, self._window, "Reject this board", question, "Reject board"
        )
        ask_reason(near, REJECTION_REASONS, typing_dialog, partial(self._replace, shown))

    def _replace(self, shown: Assessment, reason: str) -> None:
        """Has the editor choose a replacement, if the slot wants one, then rejects the board."""

        def choose(session: EditorSession) -> None:
            reject = partial(self._reject, shown, reason)
            if search := Replacement.of(session.desk, shown):
                self._open_panel().choose_replacement(search, reject)
            else:
                reject(None)

        self._controller.attempt(choose)

    def _reject(self, shown: Assessment, reason: str, replacement: Model | None) -> None:
        def operation(session: EditorSession) -> str:
            record = session.reject(shown, reason, replacement)
            if record.replacement:
                return f"Rejected ({record.reason}). The board now shown replaces it."
            return f"Rejected ({record.reason}). No board was made to replace it."

        self._controller.run(operation)


class WarningsDialog(Dialog):
    """Asks whether to approve a board despite its warnings.

    It also lists a Kids board's unread words, which must be scrolled to their end to approve.
    """

    def __init__(self, parent: QWidget, shown: Assessment) -> None:
        warnings = shown.at_level(Level.WARNING)
        self.warnings = ChecksList()
        self.warnings.show_checks(warnings)
        # With the unread words the dialog is wider, so that each warning takes one line.
        row_height = 22 if shown.unread else 36
        max_height = 180 if shown.unread else 280
        self.warnings.setFixedHeight(min(20 + row_height * len(warnings), max_height))
        title = f"Approve with {counted(len(warnings), 'warning')}?"
        body: list[Item] = [self.warnings]
        if shown.unread:
            self.unread = ReportBox("The unread words")
            # If a scroll bar could come and go, the lines would wrap differently each time.
            self.unread.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.unread.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            self.unread.show_lines([", ".join(shown.unread)])
            effect = "Read these words first. Approving marks them all fine for Kids, in your name:"
            body += [label(effect, "muted", wrap=True), (self.unread, 1)]
        super().__init__(
            parent, title, *body, accept="&Approve anyway", cancel="Go back", risky=True
        )
        self.setMinimumWidth(520)
        if shown.unread:
            self.setMinimumWidth(720)
            self.say("")
            bar = self.unread.verticalScrollBar()
            bar.rangeChanged.connect(self._require_the_last_word_seen)
            bar.valueChanged.connect(self._require_the_last_word_seen)

    def _require_the_last_word_seen(self) -> None:
        bar = self.unread.verticalScrollBar()
        is_at_the_end = bar.value() == bar.maximum()
        self.accept_button.setEnabled(is_at_the_end)
        self.remark.setText("" if is_at_the_end else "Scroll to the last word to approve.")
