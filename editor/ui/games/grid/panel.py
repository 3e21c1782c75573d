"""The grid's review panel: joins its parts, and turns commands into edits."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Literal

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter

from editor.desk.core.review import Assessment
from editor.desk.proposals.surroundings import Replacement
from editor.desk.session import EditorSession
from editor.desk.words.lookup import last_shipped
from editor.games.grid import edits
from editor.games.grid.evaluation import GridEvaluation
from editor.games.models import Model
from editor.games.protocol import UNREAD, Check
from editor.messages.errors import HandcapError
from editor.messages.phrases import some_words
from editor.store.preferences import load_preferences, update_preferences
from editor.ui.games.base import Panel
from editor.ui.games.grid import meanings
from editor.ui.games.grid.board_side import BoardSide
from editor.ui.games.grid.cap_control import CapControl
from editor.ui.games.grid.word_browser import WordBrowser
from editor.ui.games.grid.word_query import Scope
from editor.ui.shell.commands import Command, make_actions
from editor.ui.shell.controller import Controller
from editor.ui.shell.lexicon_dialog import offer_lexicon_change
from editor.ui.widgets.basic import STRETCH, Button, column, explained, frame, popup_menu, row
from editor.ui.widgets.dialogs import ReasonDialog, ask_reason
from editor.words.verdict import Verdict

GRID_COMMANDS = (
    Command("agree", "&Word", "&Agree", ("Space",)),
    Command("listed", "&Word", "Move to &listed", ("L",), starts_group=True),
    Command("bonus", "&Word", "Move to &bonus", ("B",)),
    Command("discard", "&Word", "&Discard on this board", ("D",)),
    Command("listed_once", "&Word", "Listed, this board only", ("Shift+L",), starts_group=True),
    Command("bonus_once", "&Word", "Bonus, this board only", ("Shift+B",)),
    Command("listed_family", "&Word", "Listed, with its family", ("Ctrl+L",)),
    Command("bonus_family", "&Word", "Bonus, with its family", ("Ctrl+B",)),
    Command("discard_always", "&Word", "Discard on &every board…", ("X",)),
    Command("reset", "&Word", "&Reset to the proposal", ("Backspace",), starts_group=True),
    Command("word_of_the_day", "&Word", "Make it the &Word of the Day", ("W",)),
    Command("lose", "&Word", "Lo&se it, by changing a tile…", ("K",)),
    Command("family", "&Word", "Select its &family", ("F",)),
    Command("look_up", "&Word", "Look it &up in Words", ("I",)),
    Command("look_up_online", "&Word", "Look it up &online", ("O",)),
    Command("next_path", "&Word", "&Next path", ("P",), starts_group=True, repeats=True),
    Command("previous_path", "&Word", "&Previous path", ("Shift+P",), repeats=True),
    Command("show_more", "&Board", "Show more words to &check", ("+", "="), starts_group=True),
    Command("add_missing", "&Board", "Add its missing words to the le&xicon…", ("Shift+A",)),
    Command("show_cap", "&Board", "Show the ca&p", ("C",), starts_group=True, checkable=True),
    Command("trim", "&Board", "&Trim to the band", ("T",)),
    Command("cap_fewer", "&Board", "Cap: list &fewer", ("[",), repeats=True),
    Command("cap_more", "&Board", "Cap: list &more", ("]",), repeats=True),
    Command("choose_word_of_the_day", "&Board", "Choose the &Word of the Day…", ("Shift+W",)),
    Command("reset_board", "&Board", "Reset every word"),
    Command("bench", "&Board", "Put it on the b&ench…", ("E",), starts_group=True),
    Command("repair", "&Board", "Repa&ir…", ("Ctrl+R",)),
    Command("build_around", "&Board", "B&uild around a theme…", ("Shift+E",)),
    Command("find", "&Edit", "&Filter the words", ("Ctrl+F", "/"), starts_group=True),
    Command("unfilter", "&Edit", "&Clear the filter", ("Escape",)),
    *(
        Command(f"scope_{scope.name}", "&View", scope.value, (str(key),), starts_group=key == 1)
        for key, scope in enumerate(Scope, 1)
    ),
    Command("heat_map", "&View", "&Heat map", ("M",), starts_group=True, checkable=True),
)
_WORD_MENU = tuple(
    command for command in GRID_COMMANDS if command.menu == "&Word" and "path" not in command.id
)
_CANDIDATES_OFFERED = 8  # in the menu that chooses the Word of the Day
_WIDEST_CANDIDATE = 520  # pixels
_SCOPE_FOR_CHECK = {"unchecked": Scope.TO_CHECK, UNREAD: Scope.POOL}


class GridPanel(Panel):
    """Reviews a grid board. The word commands act on the selected words."""

    commands = GRID_COMMANDS

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, window_actions)
        self._word: str | None = None  # the word whose path and card are shown
        self._path_step = 0  # how far the editor has stepped through its paths, which wrap around
        self.action = make_actions(self, GRID_COMMANDS, self._handlers())
        self.browser = WordBrowser(self.action["show_more"])
        self.table = self.browser.table
        self.action["heat_map"].setChecked(load_preferences().heat_map)
        self.side = BoardSide({**window_actions, **self.action})
        self.cap = CapControl(self.action["trim"])
        self.buttons = {
            name: Button.of(self.action[name], name.title())
            for name in ("agree", "listed", "bonus", "discard")
        }
        for button in self.buttons.values():
            button.ignores_double_clicks = True  # The second click would land on the next word.
        for verdict, meaning in meanings.VERDICTS.items():
            explained(self.buttons[verdict], meaning)
        self.buttons["reset"] = Button.of(self.action["reset"], "Reset", "flat", hint=False)
        self._lay_out()
        self._connect_parts()

    def _lay_out(self) -> None:
        *verdicts, reset = self.buttons.values()
        words = column(
            (self.browser, 1), row(*verdicts, STRETCH, reset), self.cap, margins=(8, 12, 16, 10)
        )
        splitter = QSplitter(childrenCollapsible=False)
        splitter.setObjectName("grid")
        splitter.addWidget(self.side)
        splitter.addWidget(frame(words))
        splitter.setStretchFactor(0, 2)
        splitter.setStretchFactor(1, 3)
        splitter.setSizes([4000, 6300])  # Qt scales these down to fit, keeping their proportion.
        self.setLayout(row(splitter))

    def _connect_parts(self) -> None:
        self.browser.selection_changed.connect(self._show_word)
        self.table.customContextMenuRequested.connect(
            lambda at: self._word_menu(self.table.viewport().mapToGlobal(at))
        )
        self.browser.pool.menu_wanted.connect(self._word_menu)
        self.browser.pool.word_toggled.connect(self._toggle_listed)
        self.side.board.tile_chosen.connect(self.browser.show_tile)
        self.side.checks.check_activated.connect(self._show_check)
        self.browser.pool.word_pointed_at.connect(self._point_at)
        self.cap.cap_moved.connect(
            lambda position, continues: self._edit(edits.SetCap(position), continues)
        )

    @property
    def board(self) -> GridEvaluation:
        assert self._shown is not None
        assert isinstance(self._shown.evaluation, GridEvaluation)
        return self._shown.evaluation

    def _handlers(self) -> dict[str, Callable[[], object]]:
        """Maps each command's id to what it does.

        This runs before the panel's parts exist, so their methods must be called through lambdas.
        """

        def move(to: Verdict, once: bool = False, family: bool = False) -> Callable[[], None]:
            return lambda: self._edit_selected(
                lambda words: edits.MoveWords(words, to, once=once, with_family=family)
            )

        def show(scope: Scope) -> Callable[[], None]:
            return lambda: self.browser.show_scope(scope)

        def selected() -> str:
            return self.browser.current or ""

        handlers: dict[str, Callable[[], object]] = {
            "agree": lambda: self._edit_selected(edits.Agree),
            **{verdict.value: move(verdict) for verdict in Verdict},
            "listed_once": move(Verdict.LISTED, once=True),
            "bonus_once": move(Verdict.BONUS, once=True),
            "listed_family": move(Verdict.LISTED, family=True),
            "bonus_family": move(Verdict.BONUS, family=True),
            "look_up": lambda: self._controller.navigated.emit("words", selected()),
            "bench": lambda: self._open_bench("tiles"),
            "repair": lambda: self._open_bench("offers"),
            "build_around": lambda: self._open_bench("theme"),
            "lose": lambda: self._open_bench("offers", self.browser.selected),
            "discard_always": self._discard_always,
            "reset": lambda: self._edit(edits.ResetWords(self.browser.selected)),
            "word_of_the_day": lambda: self._edit(edits.ChooseWordOfTheDay(selected())),
            "family": lambda: self.browser.show_words(self.board.family_on_board(selected())),
            "next_path": lambda: self._step_path(1),
            "previous_path": lambda: self._step_path(-1),
            "trim": lambda: self._edit(edits.TrimToBand()),
            "cap_fewer": lambda: self._edit(edits.SetCap(self.board.cap.position - 1)),
            "cap_more": lambda: self._edit(edits.SetCap(self.board.cap.position + 1)),
            "choose_word_of_the_day": self._word_of_the_day_menu,
            "reset_board": lambda: self._edit(edits.ResetBoard()),
            "look_up_online": lambda: self._controller.look_up_online(selected()),
            "show_more": lambda: self.browser.show_more(),
            "add_missing": lambda: offer_lexicon_change(
                self, self._controller, list(self.board.pool.missing), add=True
            ),
            "find": lambda: self.browser.filter.setFocus(),
            "unfilter": lambda: self.browser.clear_filter(),
            **{f"scope_{scope.name}": show(scope) for scope in Scope},
            "show_cap": lambda: self._show_cap(self.action["show_cap"].isChecked()),
            "heat_map": self._toggle_heat_map,
        }
        for command in _WORD_MENU:
            handlers[command.id] = partial(self._on_the_shown_word, handlers[command.id])
        return handlers

    def _on_the_shown_word(self, handler: Callable[[], object]) -> None:
        """A word that is pointed at is on the card, so a key acts on it and on no other."""
        if self._word and self._word != self.browser.current:
            self.browser.pick_in_pool(self._word)
        handler()

    def take_focus(self) -> None:
        self.browser.take_focus()

    def words_in_sight(self) -> set[str]:
        return self.browser.pool.in_sight()

    def _show(self, shown: Assessment, before: Assessment | None) -> None:
        board = self.board
        is_new_board = before is None or before.review.proposal != shown.review.proposal
        self.action["choose_word_of_the_day"].setEnabled(board.mode.has_word_of_the_day)
        self.action["add_missing"].setEnabled(bool(board.pool.missing))
        self.side.show_board(board, shown.checks)
        # Once the cap has appeared it stays, or it would vanish in the middle of a drag.
        stays = not is_new_board and self.action["show_cap"].isChecked()
        self._show_cap(stays or board.needs_the_cap)
        self.browser.show_board(board, is_new_board=is_new_board)

    def _show_cap(self, is_shown: bool) -> None:
        self.action["show_cap"].setChecked(is_shown)
        self.cap.setVisible(is_shown)
        if is_shown:
            self.cap.show_cap(self.board)

    def _point_at(self, word: str) -> None:
        """Shows the word under the pointer, or with "" the selected one again."""
        if (word or self.browser.current) != self._word:
            self._show_word(pointed_at=word)

    def _show_word(self, marked: Sequence[int] = (), pointed_at: str = "") -> None:
        """Shows the selected word's path and card, and outlines the `marked` tiles."""
        session = self._controller.session
        if self._shown is None or session is None:
            return
        word = pointed_at or self.browser.current
        if word != self._word:
            self._word = word
            self._path_step = 0
        entry = self.board.entries.get(word or "")
        paths = entry.paths if entry else []
        tile = self.browser.query.tile
        if tile is not None:  # The words are filtered by a tile, so show only the paths through it.
            paths = [path for path in paths if tile in path]
            marked = (tile,)
        path_index = self._path_step % len(paths) if paths else 0
        heat_map = self.action["heat_map"].isChecked()
        self.side.show_path(self.board, paths, path_index, marked, heat_map)
        shipped = last_shipped(session.desk, word, self.board.mode, self.board.date) if word else ""
        self.side.card.show_word(self.board, entry, shipped)
        for command in _WORD_MENU:
            self.action[command.id].setEnabled(entry is not None)

    def _edit(self, edit: edits.GridEdit, continues: bool = False) -> bool:
        return self._controller.run(lambda session: session.edit(edit, continues=continues))

    def _edit_selected(self, make_edit: Callable[[list[str]], edits.GridEdit]) -> None:
        """Applies an edit to the selected words, and moves the selection on to the next word."""
        order = self.browser.words
        selected = self.browser.selected
        if not selected:
            return
        # The selection may move more than once here. Draw only the word that it ends on.
        with QSignalBlocker(self.browser):
            if self._edit(make_edit(selected)):
                self.browser.advance(order, selected)
        self._show_word()

    def _toggle_listed(self, word: str, by_click: bool) -> None:
        """Makes a bonus word listed, and any other word bonus. The word is already selected."""
        is_bonus = self.board.entries[word].verdict is Verdict.BONUS
        self._edit_selected(
            partial(edits.MoveWords, to=Verdict.LISTED if is_bonus else Verdict.BONUS)
        )
        if by_click:  # A key moves on to the next word, but the mouse stays on this one.
            self.browser.select([word])

    def _discard_always(self) -> None:
        words = some_words(self.browser.selected)
        question = f"The game will refuse {words} on every board from now on. Why?"
        ask_reason(
            self.buttons["discard"],
            edits.DISCARD_REASONS,
            partial(ReasonDialog, self, "Discard on every board", question, "Discard"),
            lambda why: self._edit_selected(
                partial(edits.MoveWords, to=Verdict.DISCARD, reason=why)
            ),
        )

    def _open_bench(
        self, start: Literal["tiles", "theme", "offers"], losing: Sequence[str] = ()
    ) -> None:
        """Opens the bench, with the keyboard at `start`."""
        from editor.ui.games.grid.bench.dialog import BenchDialog

        def open_it(session: EditorSession) -> None:
            dialog = BenchDialog(
                self, self._controller, session, self.side.board.cursor_tile, losing
            )
            dialog.ask()
            if start == "offers":
                dialog.cards.take_focus()
            else:
                (dialog.board if start == "tiles" else dialog.theme.words).setFocus()

        self._controller.attempt(open_it)

    def choose_replacement(
        self, search: Replacement, then: Callable[[Model | None], object]
    ) -> None:
        from editor.ui.games.grid.bench.replacement import ReplacementDialog

        ReplacementDialog(self, self._controller, search, then).ask()

    def _step_path(self, step: int) -> None:
        self._path_step += step
        self._show_word(pointed_at=self._word or "")

    def _toggle_heat_map(self) -> None:
        self._show_word()
        with contextlib.suppress(HandcapError):  # Failing to remember it is not worth a notice.
            update_preferences(heat_map=self.action["heat_map"].isChecked())

    def _show_check(self, check: Check) -> None:
        """Shows the words or tiles that a check is about."""
        if check.code in _SCOPE_FOR_CHECK:
            self.browser.show_scope(_SCOPE_FOR_CHECK[check.code])
        elif words := [word for word in check.words if word in self.board.entries]:
            self.browser.show_words(words)
        elif check.tiles:
            self.browser.select([])
        self._show_word(check.tiles)

    def _word_menu(self, position: QPoint) -> None:
        menu = popup_menu(self)
        for command in _WORD_MENU:
            if command.starts_group:
                menu.addSeparator()
            menu.addAction(self.action[command.id])
        menu.popup(position)

    def _word_of_the_day_menu(self) -> None:
        menu = popup_menu(self)
        board = self.board
        for entry in islice(board.word_of_the_day_candidates(), _CANDIDATES_OFFERED):
            _, senses = board.context.vocabulary.senses(entry.word)
            gloss = senses[0].gloss.replace("&", "&&")  # In a menu, one & marks a shortcut letter.
            text = self.fontMetrics().elidedText(
                f"{entry.word.upper()}: {gloss}", Qt.TextElideMode.ElideRight, _WIDEST_CANDIDATE
            )
            menu.addAction(text, partial(self._edit, edits.ChooseWordOfTheDay(entry.word)))
        menu.addSeparator()
        menu.addAction(
            "For any other word, select it among the bonus words and press W",
            partial(self.browser.show_scope, Scope.BONUS),
        )
        menu.popup(self.side.featured.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))
