"""The Review view: the queue, the open board's panel, and the decision."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QSplitter, QStackedWidget, QWidget

from editor.desk.proposals.proposing import first_gap
from editor.desk.review.listing import QueueFilter, ReviewState
from editor.desk.session import EditorSession
from editor.games.protocol import Level
from editor.messages.phrases import counted, full_day, short_day
from editor.store.claims import Claim
from editor.store.drafts import Draft
from editor.ui.games.base import Panel
from editor.ui.games.registry import panel_type
from editor.ui.puzzles.page import PuzzlePage
from editor.ui.review.hints import Hints
from editor.ui.review.notes_bar import NotesBar
from editor.ui.review.queue_pane import QueuePane
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, ElidedLabel, column, frame, named, row
from editor.ui.widgets.notices import Banner, MessagePage
from editor.ui.widgets.theme import RIGHT

_NEWER_HANDCAP = (
    "Someone in this workspace uses a newer Handcap. Upgrade to see which board they have open."
)


class ReviewView(QSplitter):
    """The queue on the left, and on the right one of three pages.

    The pages are the open board (its game's panel, above the decision buttons), an approved
    puzzle, and a message that says why there is no board to show.
    """

    panel_made = Signal(Panel)  # so that the window can add the panel's commands to its menus

    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.setObjectName("queue")
        self._controller = controller
        self._shown_id: str | None = None
        self._typing_a_note = False
        self.queue = QueuePane(controller)
        self.queue.board_activated.connect(self.focus_board)
        self._actions = actions
        self.panels: dict[str, Panel] = {}
        self._panel_in_menus: Panel | None = None
        self._panel_stack = QStackedWidget()
        self.approved: PuzzlePage | None = None
        self.take_over = Button(
            "Take over", lambda: controller.run(EditorSession.take_over), "flat"
        )
        self.other_claim = Banner("banner", self.take_over)
        self.hints = Hints()

        self.notes = NotesBar(self._clear_unsigned_note)
        self.note = named(QLineEdit(placeholderText="Leave a signed note"), "Note")
        self.note.textEdited.connect(self._note_edited)
        self.note.editingFinished.connect(self._note_finished)
        self.note.returnPressed.connect(self.focus_board)
        self.caution = ElidedLabel("muted", RIGHT)
        self.caution.hold_room_for("0 errors, 0 warnings")
        self.play = Button.of(actions["play"], "Play-test", "flat", hint=False)
        self.hold = Button.of(actions["hold"], "Hold")
        self.reject = Button.of(actions["reject"], "Reject board")
        self.approve = Button.of(actions["approve"], "Approve", "primary")
        self.skip = Button.of(actions["skip"], "Skip")
        footer = row(
            (self.note, 1),
            self.caution,
            self.play,
            self.hold,
            self.skip,
            self.reject,
            self.approve,
            margins=(20, 9, 16, 9),
        )
        self._board_page = frame(
            column(
                self.other_claim,
                self.hints,
                (self._panel_stack, 1),
                self.notes,
                frame(footer, "footer"),
                spacing=0,
            )
        )

        self._generate = Button.of(actions["generate"], "Generate boards…", "primary", hint=False)
        self._add = Button.of(actions["add"], "Type in a board…", hint=False)
        self._next = Button.of(actions["skip"], "Next waiting board")
        self._clear_filters = Button(
            "Clear the filters",
            lambda: controller.run(lambda session: session.set_filter(QueueFilter())),
        )
        self._retry = Button("Try again", lambda: controller.open(controller.workspace), "primary")
        self._open = Button.of(actions["open_workspace"], "Open another workspace…", hint=False)
        self._settle = Button.of(actions["conflicts"], "See both sides…", "primary", hint=False)
        self.message = MessagePage(
            [
                self._generate,
                self._add,
                self._settle,
                self._next,
                self._clear_filters,
                self._retry,
                self._open,
            ]
        )

        self._pages = QStackedWidget()
        self._pages.addWidget(self.message)
        self._pages.addWidget(self._board_page)
        self.addWidget(self.queue)
        self.addWidget(self._pages)
        self.setStretchFactor(1, 1)
        self.setSizes([228, 1052])

    def panel(self, game: str) -> Panel:
        """Returns a game's panel. It is made when first needed, so an unused game costs nothing."""
        if game not in self.panels:
            panel = panel_type(game)(self._controller, self._actions)
            self.panels[game] = panel
            self._panel_stack.addWidget(panel)
            panel.show_board(None)
            self.panel_made.emit(panel)
        return self.panels[game]

    def disable_commands(self) -> None:
        """Disables the panels' commands. Call it while another view is in front."""
        for panel in self.panels.values():
            panel.disable_commands()

    def focus_board(self) -> None:
        panel = self._panel_stack.currentWidget()
        if isinstance(panel, Panel) and self._pages.currentWidget() is self._board_page:
            panel.take_focus()

    @property
    def open_panel(self) -> Panel:
        """The panel of the open board. Ask only while there is one."""
        panel = self._panel_stack.currentWidget()
        assert isinstance(panel, Panel)
        return panel

    def _note_edited(self, text: str) -> None:
        continues = self._typing_a_note  # One spell of typing is one step to undo.
        self._typing_a_note = True
        self._controller.run(lambda session: session.set_note(text, continues=continues))

    def _note_finished(self) -> None:
        self._typing_a_note = False

    def _clear_unsigned_note(self) -> None:
        self.focus_board()  # The button, which may have the focus, is about to be hidden.
        self._controller.run(EditorSession.clear_unsigned_note)

    def refresh(self) -> None:
        session = self._controller.session
        shown = session.shown if session else None
        self.queue.refresh()
        current = self.panel(shown.review.game.name) if shown else None
        for panel in self.panels.values():
            panel.show_board(shown if panel is current else None)
        if current:
            self._show_commands_of(current)
        if session is None or shown is None:
            self._shown_id = None
            self._pages.setCurrentWidget(
                self._approved_page(session) or self._message_page(session)
            )
            return
        draft = shown.review.draft
        self._show_other_claim(session.other_claim, session.desk.claims.has_newer)
        self.hints.follow(session)
        self._panel_stack.setCurrentWidget(self.panels[shown.review.game.name])
        self._pages.setCurrentWidget(self._board_page)
        counts = {level: len(shown.at_level(level)) for level in (Level.ERROR, Level.WARNING)}
        self.caution.setText(
            ", ".join(counted(count, level) for level, count in counts.items() if count)
        )
        self.hold.setText("Release" if draft.held else "Hold")
        self._show_notes(draft, session.desk.context.editor)
        if shown.review.id != self._shown_id:
            self._typing_a_note = False
            # Someone who is stepping through the queue with the arrow keys keeps the focus there.
            if self._shown_id is None or not self.queue.list.hasFocus():
                self.focus_board()
        self._shown_id = shown.review.id

    def _show_commands_of(self, current: Panel) -> None:
        """Shows this panel's commands in the menus, and hides those of the other games."""
        if current is self._panel_in_menus:
            return
        self._panel_in_menus = current
        for panel in self.panels.values():
            for action in panel.action.values():
                action.setVisible(panel is current)

    def _show_notes(self, draft: Draft, editor: str) -> None:
        """Puts this editor's note in its field, and everyone else's above it."""
        own_note = draft.note_by(editor)
        if self.note.text() != own_note:
            self.note.setText(own_note)
        self.notes.show_notes([note for note in draft.notes if note.editor != editor])

    def _show_other_claim(self, claim: Claim | None, has_newer: bool) -> None:
        """Says in a banner if another editor has this board open, or may have."""
        self.take_over.setVisible(claim is not None and claim.is_stale)
        if claim is None:
            text = _NEWER_HANDCAP if has_newer else ""
        elif claim.is_stale:
            last_seen = claim.at.astimezone()
            when = f"{short_day(last_seen)} at {last_seen:%H:%M}"
            text = f"{claim.editor} had this board open, but was last seen on {when}."
        else:
            text = f"{claim.editor} has this board open. If you both change it, you will be told."
        self.other_claim.say(text)

    def _approved_page(self, session: EditorSession | None) -> QWidget | None:
        """Fills and returns the page for an approved puzzle, if one is selected in the queue."""
        entry = session.selected if session else None
        if not (entry and entry.date and entry.state is ReviewState.APPROVED):
            return None
        if self.approved is None:
            self.approved = PuzzlePage(
                self._controller, Button.of(self._actions["skip"], "Next waiting board")
            )
            self.approved.setContentsMargins(20, 14, 16, 10)
            self._pages.addWidget(self.approved)
        self.approved.show_slot(entry.date, entry.mode)
        return self.approved

    def _message_page(self, session: EditorSession | None) -> QWidget:
        """Fills and returns the page that says why no board is open, and what to do next."""
        if session:
            self._say_why_no_board(session)
        elif error := self._controller.error_message:
            self.message.say("This workspace cannot be opened", error, self._retry, self._open)
        else:
            self.message.say(
                "Opening the workspace",
                "The first time, preparing the word lists takes a few seconds.",
            )
        return self.message

    def _say_why_no_board(self, session: EditorSession) -> None:
        say = self.message.say
        entry = session.selected
        conflict = session.desk.conflicts_by_id.get(entry.id) if entry else None
        if conflict:
            say("Two copies of the workspace disagree", conflict.message, self._settle, self._next)
        elif entry and entry.state is ReviewState.PROBLEM:
            advice = "Nothing has been changed. Once this is fixed, the queue updates by itself."
            say("This cannot be opened", f"{entry.detail}\n\n{advice}", self._next)
        elif session.closed_because:
            say("This board has left the queue", session.closed_because, self._next)
        elif self._controller.is_generating:
            say("Proposing boards", "The first one will open as soon as it is ready.")
        elif session.filter != QueueFilter():
            say(
                "No waiting board matches these filters",
                "Choose a board in the queue, or clear the filters to see them all.",
                self._clear_filters,
            )
        elif session.has_only_adopted:
            day = full_day(first_gap(session.desk, session.desk.settings.modes))
            say(
                "Your game's puzzles are here",
                f"Next, generate boards from {day}, the first day that needs one. Once you have "
                "approved them, choose Publish what is due in the File menu.",
                self._generate,
                self._add,
            )
        else:
            text = "Generate more boards, or type one in."
            if others := sum(queued.is_open for queued in session.entries):
                text = (
                    f"The queue still has {counted(others, 'board')} on hold, or with the Kids "
                    f"producer or another editor. {text}"
                )
            say("Nothing is waiting", text, self._generate, self._add)
