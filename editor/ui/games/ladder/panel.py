"""The ladder's review panel: joins its parts, and turns commands into edits."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from editor.desk.core.review import Assessment
from editor.desk.session import EditorSession
from editor.games.ladder import edits
from editor.games.ladder.checks import ABOUT_THE_FILE
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.graph import LENGTHS
from editor.games.protocol import Check
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day
from editor.ui.games.base import Panel
from editor.ui.games.ladder import route_layout, striking, wording
from editor.ui.games.ladder.cards import LadderWordCard, RoutesCard
from editor.ui.games.ladder.route_graph import RouteGraph
from editor.ui.games.ladder.settings_dialog import LadderSettingsDialog
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.commands import Command, make_actions
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import (
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    named,
    popup_menu,
    row,
    styled,
)
from editor.ui.widgets.theme import RIGHT

LADDER_COMMANDS = (
    Command("ladder_through", "&Word", "Show the &route through it", ("Space",), starts_group=True),
    Command("ladder_strike", "&Word", "&Strike it from the dictionary", ("X",)),
    Command("ladder_struck", "&Word", "Strike another, or &put one back…", ("Shift+X",)),
    Command("ladder_start", "&Board", "&Type another start…", ("T",), starts_group=True),
    Command("ladder_reset_route", "&Board", "Show the su&ggested route", ("Backspace",)),
    Command("ladder_reset", "&Board", "Go &back to the proposal"),
    Command("ladder_settings", "&Board", "Dictionar&y and target…"),
)


class WordDialog(ActionDialog):
    """Asks for a word of `length` letters, and passes it to `act`.

    As the word is typed, `preview` says what accepting it would do, or raises HandcapError to
    refuse it.
    """

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        accept: str,
        length: int,
        preview: Callable[[str], str],
        act: Callable[[EditorSession, str], str],
    ) -> None:
        self._length = length
        self._preview = preview
        self._act = act
        self.word = named(QLineEdit(maxLength=40), "Word")
        super().__init__(parent, controller, title, self.word, accept=accept)
        self.word.textChanged.connect(self._word_typed)
        self._word_typed("")

    def _word_typed(self, text: str) -> None:
        if len(text.strip()) < self._length:
            self.say(
                f"Type a word of {LENGTHS[self._length]} letters.", blocks=True, is_error=False
            )
            return
        try:
            self.say(self._preview(text))
        except HandcapError as error:
            self.say(error.message, blocks=True)

    def act(self, session: EditorSession) -> str:
        return self._act(session, self.word.text())


class LadderPanel(Panel):
    """Reviews a ladder. The word commands act on the word that is selected in the graph."""

    commands = LADDER_COMMANDS

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, window_actions)
        self.action = make_actions(self, LADDER_COMMANDS, self._handlers())
        self.title = ElidedLabel("title")
        self.totals = ElidedLabel("muted")
        self.dictionary = ElidedLabel("small", RIGHT)
        self.start = Button.of(self.action["ladder_start"], "Another start…")
        self.struck = Button.of(self.action["ladder_struck"], "Struck words", "flat", hint=False)
        date = Button.of(window_actions["date"], "Date", "flat", hint=False)
        self.graph = RouteGraph()
        self.scroll_area = styled(QScrollArea(widgetResizable=True), "bare")
        self.scroll_area.setWidget(self.graph)
        self.scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.card = LadderWordCard(self.action)
        self.routes = RoutesCard(self.action)
        legend = label(wording.LEGEND, "small")
        under_graph = frame(
            row(legend, (self.dictionary, 1), self.struck, margins=(13, 2, 6, 2)), "footer"
        )
        graph = column((self.scroll_area, 1), under_graph, spacing=0, margins=(1, 1, 1, 1))
        self.setLayout(
            column(
                row((column(self.title, self.totals, spacing=2), 1), date, self.start),
                (frame(graph, "card"), 1),
                row((self.card, 1), (self.routes, 1), spacing=10),
                spacing=10,
                margins=(20, 12, 16, 10),
            )
        )

        self.graph.selection_changed.connect(self._show_word)
        self.graph.word_activated.connect(self.action["ladder_through"].trigger)
        self.graph.customContextMenuRequested.connect(self._word_menu)
        self.routes.checks.check_activated.connect(self._show_check)

    @property
    def ladder(self) -> LadderEvaluation:
        assert self._shown is not None
        assert isinstance(self._shown.evaluation, LadderEvaluation)
        return self._shown.evaluation

    def _handlers(self) -> dict[str, Callable[[], object]]:
        return {
            "ladder_through": lambda: self._edit(edits.RouteThrough(self.graph.word or "")),
            "ladder_strike": self._strike_selected,
            "ladder_struck": self._struck_menu,
            "ladder_start": self._ask_for_a_start,
            "ladder_reset_route": lambda: self._edit(edits.ResetRoute()),
            "ladder_reset": lambda: self._edit(edits.ResetLadder()),
            "ladder_settings": self._ask_for_settings,
        }

    def take_focus(self) -> None:
        self.graph.setFocus()

    def _show(self, shown: Assessment, before: Assessment | None) -> None:
        ladder = self.ladder
        self.title.setText(f"{full_day(ladder.date)} · Ladder")
        self.totals.setText(f"{ladder.summary} · opens {ladder.settings.opens_at} UTC")
        self.dictionary.setText(wording.dictionary_text(ladder))
        self.action["ladder_reset_route"].setEnabled(bool(ladder.work.route))
        self.action["ladder_reset"].setEnabled(shown.review.has_work)
        self.card.make_room_for(ladder)
        self.routes.show_ladder(ladder, shown.checks)
        is_new_board = before is None or before.review.proposal != shown.review.proposal
        self.graph.show_ladder(ladder, is_new_board=is_new_board)
        if is_new_board:
            QTimer.singleShot(0, self, self._centre_the_graph)  # once it has its new size

    def _centre_the_graph(self) -> None:
        bar = self.scroll_area.verticalScrollBar()
        bar.setValue(bar.maximum() // 2)

    def _show_word(self) -> None:
        ladder = self.ladder
        word = self.graph.word
        self.card.show_word(ladder, word)
        # After a strike the start is selected. A second press of the key must not strike that too.
        is_between = word not in (None, ladder.start, ladder.target)
        for name in ("ladder_through", "ladder_strike"):
            self.action[name].setEnabled(is_between)
        if box := self.graph.boxes.get(word or ""):
            # Scroll far enough to bring the word out from under the column headings.
            area = box.adjusted(-4, -route_layout.HEADING_HEIGHT, 4, 4)
            x, y = area.center().x(), area.center().y()
            self.scroll_area.ensureVisible(x, y, area.width() // 2, area.height() // 2)

    def _show_check(self, check: Check) -> None:
        if check.words:
            self.graph.select(check.words[0])
            self.take_focus()
        elif check.code in ABOUT_THE_FILE:
            self._ask_for_settings()

    def _ask_for_settings(self) -> None:
        self._controller.attempt(
            lambda session: LadderSettingsDialog(self, self._controller, session.desk).ask()
        )

    def _edit(self, edit: edits.LadderEdit) -> None:
        self._controller.run(lambda session: session.edit(edit))

    def _strike_selected(self) -> None:
        self._controller.run(lambda session: striking.strike(session, self.graph.word or ""))

    def _ask_for_a_start(self) -> None:
        shown = self._shown
        context = self.ladder.context
        assert shown is not None

        def preview(text: str) -> str:
            review, _ = shown.edited(edits.ChangeStart(text))
            return review.game.evaluate(review.board, context).short_description

        WordDialog(
            self,
            self._controller,
            "Type another start, or a start and a target",
            "Start from it",
            len(self.ladder.target),
            preview,
            lambda session, text: session.edit(edits.ChangeStart(text)),
        ).ask()

    def _ask_what_to_strike(self) -> None:
        ladder = self.ladder

        def preview(text: str) -> str:
            word = striking.strikable(ladder, text)
            return f"Ladders that are not yet approved will refuse {word.upper()}."

        WordDialog(
            self,
            self._controller,
            "Strike a word",
            "Strike",
            len(ladder.target),
            preview,
            striking.strike,
        ).ask()

    def _struck_menu(self) -> None:
        menu = popup_menu(self)
        menu.addAction("Strike another word…", self._ask_what_to_strike)
        menu.addAction(self.action["ladder_settings"])
        menu.addSeparator()
        for word in self.ladder.dictionary.struck:
            put_back = partial(striking.put_back, word=word)
            menu.addAction(f"Put back {word.upper()}", partial(self._controller.run, put_back))
        menu.popup(self.struck.mapToGlobal(self.struck.rect().bottomLeft()))

    def _word_menu(self, position: QPoint) -> None:
        menu = popup_menu(self)
        menu.addActions([self.action["ladder_through"], self.action["ladder_strike"]])
        menu.popup(self.graph.mapToGlobal(position))
