"""The bench's dialog. It joins its parts, and turns what is done into steps of a `Bench`."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from editor.desk.core.review import Assessment
from editor.desk.proposals.surroundings import Surroundings
from editor.desk.review.editing import wanted_difficulty
from editor.desk.session import EditorSession
from editor.games.grid.bench import Bench, BenchHistory
from editor.games.grid.bench_helper import BenchHelper
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.offers import Choice
from editor.games.grid.tiles import EMPTY, on_one_line, place
from editor.games.themes import MOST_WORDS
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day, some_words
from editor.ui.games.grid.bench.cards import ChoiceCards
from editor.ui.games.grid.bench.lists import LetterList, WordList
from editor.ui.games.grid.bench.tile_editing import TileEditing
from editor.ui.games.grid.board_view import BoardView
from editor.ui.shell.commands import Command, make_actions
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    explained,
    frame,
    label,
    named,
    row,
    styled,
)
from editor.ui.widgets.dialogs import Dialog, ReportBox
from editor.ui.widgets.fields import ThemeFields
from editor.ui.widgets.tabs import TabbedPages

BENCH_COMMANDS = (
    Command("lock", "", "Lock or unlock the tile", ("Ctrl+L",)),
    Command("clear", "", "Clear the tile"),
    Command("mend", "", "Mend the tile", ("Ctrl+M",)),
    Command("lose", "", "Lose the selected word", ("Ctrl+K",)),
    Command("refill", "", "Keep the locked tiles, and fill the rest", ("Ctrl+F",)),
    Command("others", "", "Find other boards", ("Ctrl+G",)),
    Command("undo", "", "Undo", ("Ctrl+Z",)),
    Command("redo", "", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
)
_SIZE = QSize(1380, 780)
_LEFT_WIDTH = 350
_HOW_TO = "Type over a tile, or drag it onto another. Delete clears it."


class BenchDialog(Dialog):
    """Each step that leaves a whole board is saved at once, as one edit of the open board."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        session: EditorSession,
        tile: int,
        losing: Sequence[str],
    ) -> None:
        """It opens with `tile` selected, and looks for ways to lose any words in `losing`."""
        self._controller = controller
        self._opened: Assessment = session.open_board
        board, review = self._opened.evaluation, self._opened.review
        assert isinstance(board, GridEvaluation)
        around = Surroundings(session.desk, [(review.date, review.mode)], [review.id])
        difficulty = wanted_difficulty(session.desk, review)
        self._helper = BenchHelper(board, difficulty, lambda: around.context)
        self._history = BenchHistory(Bench.of(board))
        if losing:
            self._history.add(self.bench.losing(losing))
        self._saved = Bench.of(board)
        self._attempt = 0

        self.pattern = named(QLineEdit(maxLength=200), "Letters, with ? for a tile to fill")
        self.theme = ThemeFields(self.bench.theme)
        self._fields = self.pattern, self.theme.words, self.theme.title  # each is read as a step
        self.word = named(QLineEdit(maxLength=40, placeholderText="Such as SNOW"), "A word to draw")
        self.board = BoardView()
        self.board.cursor_tile = min(tile, len(board.letters) - 1)
        self.tiles = TileEditing(self.board, board.mode.tiles)
        self.letters, self.words = LetterList(), WordList()
        self.problems = ReportBox("What is wrong with this board", is_small=True)
        self.tabs = TabbedPages("About the board", self.letters, self.words, self.problems)
        self.purpose = ElidedLabel("heading")
        self.cards = ChoiceCards()
        self.note = label(role="muted", wrap=True)
        body = column(spacing=12)
        title = f"The bench: {full_day(board.date)} · {board.mode.label}"
        super().__init__(parent, title, (body, 1), accept="Use this offer", cancel="Done")
        self.action = make_actions(self, BENCH_COMMANDS, self._handlers())
        self.addActions(list(self.action.values()))
        self.try_it = Button("Put it on the bench", self._put_on_the_bench, hint="Space")
        self._lay_out(body)
        self._connect_parts()
        self.fill_screen(_SIZE)
        self._show()
        self._search()

    @property
    def bench(self) -> Bench:
        return self._history.now

    def _handlers(self) -> dict[str, Callable[[], object]]:
        def on_the_tile(step: Callable[[Bench, int], Bench]) -> Callable[[], object]:
            return lambda: self.step(lambda bench: step(bench, self.board.cursor_tile))

        return {
            "lock": on_the_tile(Bench.with_lock_toggled),
            "clear": on_the_tile(partial(Bench.with_tile, letter=EMPTY)),
            "mend": on_the_tile(Bench.mending_tile),
            "lose": self._lose_the_selected_word,
            "refill": lambda: self.step(Bench.with_only_locked_tiles),
            "others": self._find_others,
            "undo": partial(self._move_through_history, self._history.undo),
            "redo": partial(self._move_through_history, self._history.redo),
        }

    def _lay_out(self, body: QBoxLayout) -> None:
        def button(name: str, text: str, role: str = "") -> Button:
            return Button.of(self.action[name], text, role, hint=False)

        def captioned(caption: str, field: QLineEdit, share: int) -> tuple[QWidget, int]:
            heading = label(caption, "caption")
            heading.setBuddy(field)
            return frame(column(heading, field, spacing=3)), share

        fields = row(
            captioned("&Letters, with ? for a tile to fill", self.pattern, 3),
            captioned("&Draw a word: type it, then press Return", self.word, 3),
            captioned("Theme &words, which stay listed", named(self.theme.words, "Theme words"), 5),
            captioned("&Title, to publish the theme", named(self.theme.title, "Title"), 3),
            spacing=12,
        )
        tools = column(
            button("lock", "Lock"),
            button("clear", "Clear"),
            button("mend", "Mend"),
            button("lose", "Lose word"),
            button("refill", "Fill the rest"),
            STRETCH,
            spacing=6,
            margins=(0, 16, 0, 0),
        )
        left = frame(column((row((self.board, 1), tools, spacing=0), 1), (self.tabs, 1), spacing=2))
        left.setFixedWidth(_LEFT_WIDTH)
        heading = row((self.purpose, 1), button("others", "Find others", "flat"))
        body.addLayout(fields)
        body.addLayout(row(left, (column(heading, (self.cards, 1), spacing=6), 1), spacing=14), 1)
        self.heading.hide()  # The window's title says it, and the room is needed.
        self.button_row.insertWidget(0, button("undo", "Undo", "flat"))
        self.button_row.insertWidget(1, button("redo", "Redo", "flat"))
        self.button_row.insertWidget(2, self.note, 100)
        self.button_row.insertWidget(4, self.try_it)
        self.put_last_in_tab_order(self.try_it)
        explained(self.try_it, "Take the chosen offer, and go on working on it.")
        explained(self.cancel_button, "Close the bench, and keep the board on the left.")
        explained(self.accept_button, "Take the chosen offer, and close the bench.")

    def _connect_parts(self) -> None:
        for field in self._fields:
            field.editingFinished.connect(self._read_fields)
        self.word.returnPressed.connect(self._start_drawing)
        self.tiles.typed.connect(lambda tile, text: self.step(lambda b: b.with_tile(tile, text)))
        self.tiles.swapped.connect(lambda one, two: self.step(lambda b: b.with_swap(one, two)))
        self.tiles.drawn.connect(lambda word, path: self.step(lambda b: b.with_word(word, path)))
        self.tiles.path_changed.connect(self._draw_board)
        self.tiles.refused.connect(partial(self._say, is_error=True))
        self.tiles.finished.connect(self.reject)
        self.board.cursor_moved.connect(self._tile_selected)
        self.letters.picked.connect(
            lambda letter: self.step(lambda b: b.with_tile(self.board.cursor_tile, letter))
        )
        self.words.picked.connect(self._lose_the_selected_word)
        self.words.itemSelectionChanged.connect(self._draw_board)
        self.cards.taken.connect(self._put_on_the_bench)
        self.finished.connect(self._stop_searching)

    # Steps

    def step(self, make: Callable[[Bench], Bench]) -> bool:
        """Takes a step, and returns whether it was allowed."""
        self._read_fields()
        return self._take(make)

    def _take(self, make: Callable[[Bench], Bench]) -> bool:
        try:
            bench = make(self.bench)
            self._helper.words_on(bench)  # Raises if its letters are past the solver's limit.
        except HandcapError as error:
            self._say(error.message, is_error=True)
            return False
        if bench != self.bench:
            self._move_through_history(partial(self._history.add, bench))
        else:
            self._draw_board()  # This takes down any earlier error.
        return True

    def _move_through_history(self, move: Callable[[], None]) -> None:
        earlier = self.bench
        move()
        board = self._history.last_board
        if (board.letters, board.theme) != (self._saved.letters, self._saved.theme):
            edit = self._helper.edit_for(board)
            if self._controller.run(lambda session: session.edit_again(self._opened, edit)):
                self._saved = board
        self._show()
        if typed_over := self.bench.words_typed_over(earlier):
            self._say(f"{some_words(typed_over, MOST_WORDS)} left the theme.", is_error=True)
        if not self.bench.asks_the_same_as(earlier):  # Otherwise the chosen board stays chosen.
            self._attempt = 0
            self._search()

    def _read_fields(self) -> bool:
        """Takes a step for what has been typed and not yet read. Returns whether it was allowed."""
        if not (self.isVisible() and any(field.isModified() for field in self._fields)):
            return True
        is_allowed = self._take(self._as_typed)
        if is_allowed:
            for field in self._fields:
                field.setModified(False)
            self._show_fields()
        return is_allowed

    def _as_typed(self, bench: Bench) -> Bench:
        if self.pattern.isModified():
            bench = self._helper.with_pattern(bench, self.pattern.text())
        if self.theme.words.isModified() or self.theme.title.isModified():
            bench = self._helper.with_theme(bench, self.theme.title.text(), self.theme.words.text())
        return bench

    def _start_drawing(self) -> None:
        try:
            self.tiles.draw(self._helper.tiles_to_draw(self.word.text()))
        except HandcapError as error:
            self._say(error.message, is_error=True)
        else:
            self.word.clear()
            self.board.setFocus()

    def _lose_the_selected_word(self) -> None:
        if word := self.words.current:
            self.step(lambda bench: bench.losing([word]))
            self.cards.take_focus()
        else:
            self.tabs.open(self.words)
            self._say("Select one of the board's words first.", is_error=True)

    def _put_on_the_bench(self) -> bool:
        """Takes the chosen board, unless something that has just been typed withdraws the offer."""
        choice = self.cards.chosen if self._read_fields() else None
        return choice is not None and self.step(lambda bench: bench.taking(choice))

    def accept(self) -> None:
        if not self._put_on_the_bench():
            return
        if self.bench.what_is_lacking:  # such as the words for a title
            self.reject()
        else:
            super().accept()

    def reject(self) -> None:
        """Closes the bench. If that would lose some work, it asks first."""
        is_read = self._read_fields()
        if is_read and not self.bench.what_is_lacking:
            super().reject()
            return
        kept = on_one_line(self._saved.letters)
        cause = self.bench.what_is_lacking if is_read else self.note.text()
        effect = label(f"{cause} If you leave now, the board stays as {kept}.", wrap=True)
        title = "Leave the bench unfinished?"
        question = Dialog(self, title, effect, accept="&Leave", cancel="Go back", risky=True)
        question.ask(lambda: self.done(Dialog.DialogCode.Rejected))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return takes a board only from among the cards. From a field, it moves on."""
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_return or self.cards.has_the_keyboard:
            if not (is_return and event.isAutoRepeat()):
                super().keyPressEvent(event)
        elif (field := self.focusWidget()) in self._fields:
            assert isinstance(field, QLineEdit)
            if not field.isModified():  # It is still modified if it was refused.
                # On a whole board, a second Return should keep it, and not take an offer.
                if self.bench.is_a_board:
                    self.board.setFocus()
                else:
                    self.cards.take_focus()

    # Showing

    def _show(self) -> None:
        bench = self.bench
        self._show_fields()
        self.words.show_words(self._helper.words_on(bench))
        self.problems.show_paragraphs(self._helper.problems_of(bench))
        self.action["undo"].setEnabled(self._history.can_undo)
        self.action["redo"].setEnabled(self._history.can_redo)
        self.action["others"].setEnabled(not bench.is_a_board)
        self._draw_board()

    def _show_fields(self) -> None:
        """Text that was refused stays, to be put right."""
        if not self.pattern.isModified():
            self.pattern.setText(on_one_line(self.bench.letters))
        if not (self.theme.words.isModified() or self.theme.title.isModified()):
            self.theme.show_theme(self.bench.theme)

    def _search(self) -> None:
        self._find_letters()
        self._find_boards()

    def _draw_board(self) -> None:
        bench, word, path = self.bench, self.tiles.word, self.tiles.path
        letters = bench.with_word_begun(word, path) if word else bench.letters
        self.board.locked = bench.locked
        self.board.draw(letters, path if word else self.words.path, (), None)
        self.board.setAccessibleDescription(_HOW_TO)
        if word:
            self._say(
                f"Drawing {''.join(word).upper()}: choose the tile for {word[len(path)].upper()}, "
                "by clicking, dragging or Space. Escape stops."
            )
        else:
            self._say(
                f"Not saved yet. {bench.what_is_lacking}" if bench.what_is_lacking else _HOW_TO
            )

    def _say(self, text: str, *, is_error: bool = False) -> None:
        styled(self.note, "error" if is_error else "muted").setText(text)

    def _tile_selected(self) -> None:
        if not self.tiles.word:
            self.tabs.open(self.letters)
        self._find_letters()

    def _find_letters(self) -> None:
        tile = self.board.cursor_tile
        name = place(tile, self._helper.board.mode.size)
        titles = f"Letters for {name}", f"Words ({self.words.listed_count})", "Checks"
        self.tabs.name_pages(titles)
        self.letters.say("Looking…")
        self._controller.letter_search.run(
            partial(self._helper.best_letters, self.bench, tile),
            self.letters.show_letters,
            self.letters.say,
        )

    def _find_others(self) -> None:
        self._attempt += 1
        self._find_boards()

    def _find_boards(self) -> None:
        self.purpose.setText(self.bench.purpose)
        self._show_no_boards("Looking for boards…")
        self._controller.board_search.run(
            partial(self._helper.choices, self.bench, self._history.last_board, self._attempt),
            self._show_boards,
            self._show_no_boards,
        )

    def _show_boards(self, choices: list[Choice]) -> None:
        if not choices:
            self._show_no_boards(self.bench.advice_if_none)
            return
        self.cards.show_choices(choices)
        self.accept_button.setEnabled(True)
        self.try_it.setEnabled(True)

    def _show_no_boards(self, message: str) -> None:
        self.cards.say(message)
        self.accept_button.setEnabled(False)
        self.try_it.setEnabled(False)

    def _stop_searching(self) -> None:
        self._controller.letter_search.forget()
        self._controller.board_search.forget()
