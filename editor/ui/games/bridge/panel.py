"""The bridge's review panel: joins its parts, and turns commands into edits."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment
from editor.desk.proposals import generating
from editor.desk.session import EditorSession
from editor.games.bridge import edits
from editor.games.bridge.edits import End, ReplaceAnchor
from editor.games.bridge.evaluation import BridgeEvaluation
from editor.games.bridge.listings import Listing
from editor.games.bridge.text import LONGEST_WORD, is_word
from editor.games.protocol import Check
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day
from editor.ui.games.base import Panel
from editor.ui.games.bridge.route_map import RouteDiagram
from editor.ui.games.bridge.word_details import BridgeWordCard, WordLists
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.commands import Command, make_actions
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.widgets.basic import (
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    named,
    popup_menu,
    row,
)
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.theme import CENTRE

BRIDGE_COMMANDS = (
    Command("bridge_through", "&Word", "S&hip the route through it", ("Space",), starts_group=True),
    Command("bridge_bar", "&Word", "&Bar from the route", ("B",)),
    Command("bridge_drop", "&Word", "&Drop from the vocabulary", ("D",)),
    Command("bridge_add", "&Word", "&Add to the vocabulary", ("V",)),
    Command("bridge_restore", "&Word", "&Restore", ("Backspace",)),
    Command("bridge_try", "&Word", "&Score any word", ("/", "Ctrl+F"), starts_group=True),
    Command("bridge_next_list", "&Word", "Show the next &list", ("L",)),
    Command("bridge_start", "&Board", "Replace the start…", ("A",), starts_group=True),
    Command("bridge_target", "&Board", "Replace the &target…", ("T",)),
    Command("bridge_reset_route", "&Board", "Ship the s&uggested route", ("Shift+Backspace",)),
    Command("bridge_reset", "&Board", "Reset the bridge"),
    Command("bridge_get_model", "&Board", "&Get the model"),
)
_PREVIEW_DELAY = 150  # milliseconds. A preview is slow, so it waits for a pause in the typing.
_WORD_MENU = ("bridge_through", "bridge_bar", "bridge_drop", "bridge_add", "bridge_restore")


class AnchorDialog(ActionDialog):
    """Asks for a new start or target, and previews the par. `offer` is the word to begin with."""

    def __init__(
        self, parent: QWidget, controller: Controller, shown: Assessment, end: End, offer: str
    ) -> None:
        self._shown = shown
        self._end = end
        self.entry = QLineEdit(offer.upper(), maxLength=LONGEST_WORD)
        body = form((f"New &{end}", self.entry))
        super().__init__(parent, controller, f"Replace the {end}", body, accept="Replace")
        self.setMinimumWidth(540)
        pause = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY)
        pause.timeout.connect(self._preview)
        self.entry.textEdited.connect(lambda: pause.start())
        self.entry.selectAll()
        self.entry.setFocus()
        self._preview()

    @property
    def _edit(self) -> ReplaceAnchor:
        return ReplaceAnchor(self._end, self.entry.text())

    def _preview(self) -> None:
        session = self._controller.session
        if session is None or not self.entry.text().strip():
            self.say("Type any word to see the par that it gives.")
            return
        try:
            review, _ = self._shown.edited(self._edit)
            self.say(session.desk.evaluate(review).short_description)
        except HandcapError as error:
            self.say(error.message)

    def act(self, session: EditorSession) -> str:
        return session.edit(self._edit)


def _fetch_model(desk: Desk, task: Task) -> None:
    generating.prepare(desk, ["bridge"], task.report, task.cancelled.is_set)


class BridgePanel(Panel):
    """Reviews a bridge.

    Choosing a word in the diagram, or typing one, selects it and lists its links. Picking a row of
    a list selects that word but leaves the list as it is.
    """

    commands = BRIDGE_COMMANDS

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, window_actions)
        self._links_word = ""  # the word whose links are listed
        self.word = ""  # the word that commands act on: that one, or a row of the list
        self._is_selected_on_map = False
        self.action = make_actions(self, BRIDGE_COMMANDS, self._handlers())
        action = self.action
        self.buttons = {
            "through": Button.of(action["bridge_through"], "Ship this route"),
            "reset_route": Button.of(
                action["bridge_reset_route"], "Reset route", "flat", hint=False
            ),
            "bar": Button.of(action["bridge_bar"], "Bar"),
            "drop": Button.of(action["bridge_drop"], "Drop"),
            "add": Button.of(action["bridge_add"], "Add"),
            "restore": Button.of(action["bridge_restore"], "Restore"),
            "start": Button.of(action["bridge_start"], "Replace start", "flat"),
            "target": Button.of(action["bridge_target"], "Replace target", "flat"),
            "get_model": Button.of(
                action["bridge_get_model"], "Get the model", "primary", hint=False
            ),
        }
        for name in ("bar", "drop", "add"):
            # The second click would land on the word that has taken this one's place.
            self.buttons[name].ignores_double_clicks = True
        self.title = ElidedLabel("title")
        self.totals = ElidedLabel("muted")
        self.entry = named(
            QLineEdit(maxLength=LONGEST_WORD, clearButtonEnabled=True), "Score any word"
        )
        self.entry.setPlaceholderText("Score any word")
        self.entry.setFixedWidth(220)
        self.map = RouteDiagram()
        self.caption = ElidedLabel("small", CENTRE)
        self.open_route = label(wrap=True)
        self.open_route.setAlignment(CENTRE)
        self.card = BridgeWordCard(
            *(self.buttons[name] for name in ("bar", "drop", "add", "restore"))
        )
        self.checks = ChecksList()
        self.lists = WordLists()
        self._lay_out(Button.of(window_actions["date"], "Date", "flat", hint=False))

        self.map.word_chosen.connect(self._select_on_map)
        self.map.route_activated.connect(action["bridge_through"].trigger)
        self.lists.word_picked.connect(self._select)
        self.lists.word_opened.connect(self._open_links_tab)
        self.checks.check_activated.connect(self._show_check)
        self.entry.textChanged.connect(self._entry_changed)
        self.entry.returnPressed.connect(self.take_focus)
        for part in (self.map, self.lists.table):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(lambda at, part=part: self._word_menu(part, at))

    def _lay_out(self, date: Button) -> None:
        heading = column(self.title, self.totals, spacing=2)
        route_buttons = (self.buttons[name] for name in ("get_model", "reset_route", "through"))
        under_map = row(self.buttons["start"], (self.caption, 1), self.buttons["target"])
        diagram = column((self.map, 1), under_map, spacing=0, margins=(10, 6, 10, 2))
        footer = frame(row((self.open_route, 1), margins=(10, 6, 10, 6)), "footer")
        routes = frame(column((diagram, 1), footer, spacing=0, margins=(1, 1, 1, 1)), "card")
        self.checks.setMinimumHeight(56)
        side = column((self.card, 3), (self.checks, 2), spacing=6)
        self.setLayout(
            column(
                row((heading, 1), *route_buttons, date, self.entry),
                (routes, 4),
                (row((side, 2), (self.lists, 3), spacing=16), 5),
                spacing=10,
                margins=(20, 12, 16, 10),
            )
        )

    def _handlers(self) -> dict[str, Callable[[], object]]:
        return {
            "bridge_through": self._ship_route,
            "bridge_reset_route": lambda: self._edit(edits.ResetRoute()),
            "bridge_bar": lambda: self._edit(edits.Bar(self.word)),
            "bridge_drop": lambda: self._edit(edits.Drop(self.word)),
            "bridge_add": lambda: self._edit(edits.Add(self.word)),
            "bridge_restore": lambda: self._edit(edits.Restore(self.word)),
            "bridge_try": self._focus_entry,
            "bridge_next_list": lambda: self.lists.show_next(),
            "bridge_start": lambda: self._replace("start"),
            "bridge_target": lambda: self._replace("target"),
            "bridge_reset": lambda: self._edit(edits.Reset()),
            "bridge_get_model": self._get_model,
        }

    @property
    def board(self) -> BridgeEvaluation:
        assert self._shown is not None
        assert isinstance(self._shown.evaluation, BridgeEvaluation)
        return self._shown.evaluation

    def take_focus(self) -> None:
        self.map.setFocus()

    def _show(self, shown: Assessment, before: Assessment | None) -> None:
        board = self.board
        was_on_map = self._links_word == self.map.word_at_cursor
        self.title.setText(f"{full_day(board.date)} · Bridge")
        self.totals.setText(board.summary)
        self.caption.setText(board.caption)
        self.open_route.setText(board.open_summary)
        self.checks.show_checks(shown.checks)
        self.map.show_routes(board.anchors, board.shown_routes)
        self.buttons["get_model"].setVisible(board.model is None)
        self.action["bridge_get_model"].setEnabled(not (board.model or self._controller.task))
        self.buttons["through"].setVisible(board.model is not None)
        self.buttons["reset_route"].setVisible(bool(board.work.route))
        self.action["bridge_reset_route"].setEnabled(bool(board.work.route))
        self.action["bridge_reset"].setEnabled(shown.review.has_work)
        is_new_board = before is None or before.review.proposal != shown.review.proposal
        if is_new_board:
            self.entry.clear()
            # Begin on the first word after the start.
            self._select_on_map(board.route[1] if board.route else board.start)
        elif was_on_map and self._links_word != self.map.word_at_cursor:
            # The edit has changed the routes, so follow the word that is now under the cursor.
            self._select_on_map(self.map.word_at_cursor)
        else:
            self.lists.show_board(board, self._links_word)
            self._show_word()

    def _select_on_map(self, word: str) -> None:
        self._show_links_of(word)
        self._is_selected_on_map = True

    def _show_links_of(self, word: str) -> None:
        self._links_word = word
        self.lists.show_board(self.board, word)
        self.lists.table.clearSelection()
        self._select(word)

    def _open_links_tab(self, word: str) -> None:
        self._show_links_of(word)
        self.lists.show_listing(Listing.LINKS)

    def _select(self, word: str) -> None:
        self.word = word
        self._is_selected_on_map = False
        self._show_word()

    def _show_word(self) -> None:
        board, word = self.board, self.word
        self.map.mark(word)
        self.card.show_word(board, word)
        is_helper = word in board.graph and word not in board.anchors
        self.action["bridge_bar"].setEnabled(is_helper and word not in board.off_route)
        self.action["bridge_drop"].setEnabled(is_helper)
        self.action["bridge_add"].setEnabled(word not in board.graph)
        self.action["bridge_restore"].setEnabled(word in board.changed_words)

    def _focus_entry(self) -> None:
        self.entry.setFocus()
        self.entry.selectAll()

    def _entry_changed(self, text: str) -> None:
        word = text.strip().lower()
        if not word:
            self._select_on_map(self.map.word_at_cursor)
        elif is_word(word):
            self._open_links_tab(word)
        else:
            self._controller.status_message.emit("Type one word, using only the letters A to Z.")

    def _show_check(self, check: Check) -> None:
        if check.words:
            self._open_links_tab(check.words[0])

    def _word_menu(self, part: QWidget, position: QPoint) -> None:
        menu = popup_menu(self)
        menu.addActions([self.action[name] for name in _WORD_MENU])
        menu.popup(part.mapToGlobal(position))

    def _edit(self, edit: edits.BridgeEdit) -> None:
        def operation(session: EditorSession) -> str:
            what_changed = session.edit(edit)
            return f"{what_changed}. {session.open_board.evaluation.short_description}"

        self._controller.run(operation)

    def _ship_route(self) -> None:
        """Ships the selected row of the diagram, or a route through a word selected elsewhere."""
        word = self.word
        like = self.map.route_at_cursor if self._is_selected_on_map else ()
        self._edit(edits.RouteThrough(word, like))
        if word in self.board.route:
            self.map.move_to_top_row(self.board.route.index(word))

    def _replace(self, end: edits.End) -> None:
        assert self._shown is not None
        offer = "" if self.word in self.board.anchors else self.word
        AnchorDialog(self, self._controller, self._shown, end, offer).ask()

    def _get_model(self) -> None:
        def reassess(session: EditorSession) -> str:
            session.catch_up()  # Works the open bridge out again, now with its scores.
            return "The model is ready."

        def after(_result: None) -> None:
            self._controller.run(reassess)

        self._controller.in_background("Getting the model", _fetch_model, after)
