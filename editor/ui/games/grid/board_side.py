"""The grid panel's left side: the board, the selected word, the Word of the Day and the checks."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from editor.games.grid.entries import Entry
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.repair import troubles
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import Path
from editor.games.protocol import Check
from editor.messages.phrases import NO_DEFINITION, full_day
from editor.ui.games.grid import meanings
from editor.ui.games.grid.board_view import BoardView, path_text
from editor.ui.games.grid.word_table import THEME_MARK
from editor.ui.widgets.basic import Button, ElidedLabel, column, explained, frame, row, styled
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.theme import CENTRE, RIGHT

_MOST_RELATIVES = 8


class GridWordCard(QFrame):
    """The selected word, with its verdict, rank, definition, last use and family."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word = ElidedLabel("heading")
        self.rank = explained(ElidedLabel("muted", RIGHT), meanings.RANK)
        self.shipped = ElidedLabel("muted")
        self.family = ElidedLabel("muted")
        self.meaning = DefinitionView("Definition")
        self.setLayout(
            column(
                row((self.word, 1), (self.rank, 1)),
                (self.meaning, 1),
                self.shipped,
                self.family,
                spacing=2,
                margins=(14, 8, 14, 8),
            )
        )

    def show_word(self, board: BoardState, entry: Entry | None, shipped: str) -> None:
        self.shipped.setText(shipped)
        if entry is None:
            self.word.setText("No word selected")
            self.rank.setText("")
            self.meaning.setText("Point at a word to see its path and meaning.")
            self.family.setText("")
            return
        rank = f"rank {entry.facts.rank:,}" if entry.facts.rank else "too rare to rank"
        meaning = board.context.vocabulary.definition(entry.word)
        self.word.setText(entry.word.upper())
        self.rank.setText(f"{entry.verdict} · {rank}")
        self.meaning.setText(meaning or NO_DEFINITION)
        self.family.setText(_ruling_text(board, entry.word) + _family_text(board, entry.word))


def _ruling_text(board: BoardState, word: str) -> str:
    ruling = board.context.rulings.get((board.mode.audience, word))
    if ruling is None:
        return ""
    return f"Ruled {ruling.judgement.verdict}: {ruling.summary(board.context.editor)}. "


def _family_text(board: BoardState, word: str) -> str:
    """Names a word's other forms. Those on this board come first, with their verdicts."""
    forms = [form for form in board.context.vocabulary.family(word) if form != word]
    if not forms:
        return "No other forms"
    on_board = [
        f"{form.upper()} ({board.entries[form].verdict})" for form in forms if form in board.entries
    ]
    off_board = [form for form in forms if form not in board.entries]
    return "Family: " + ", ".join([*on_board, *off_board][:_MOST_RELATIVES])


class BoardSide(QWidget):
    """The left side of the grid panel. Its buttons trigger `actions`, which are keyed by id."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()

        def button(command: str, text: str) -> Button:
            return Button.of(actions[command], text, "flat", hint=False)

        self.title = ElidedLabel("title")
        self.totals = explained(ElidedLabel("muted"), meanings.DIFFICULTY)
        self.board = BoardView()
        self.card = GridWordCard()
        self.checks = ChecksList()
        self.route = ElidedLabel("muted")
        self.route.setAccessibleDescription("The word's path")
        self.featured = ElidedLabel()  # the Word of the Day
        self.which_path = ElidedLabel("muted", CENTRE)
        self.choose = button("choose_word_of_the_day", "Choose")
        previous_path = button("previous_path", "←")
        next_path = button("next_path", "→")
        self._stepper = frame(row(previous_path, self.which_path, next_path, spacing=0))
        self._heat_map = button("heat_map", "Heat map")  # shown while it is on, to turn it off
        date = button("date", "Date")
        change_theme = button("build_around", "Change")
        self.theme = ElidedLabel("cut")
        self._theme_row = frame(row((self.theme, 1), change_theme))
        self.repair = button("repair", "Repair…")
        self.add_missing = button("add_missing", "Add words…")
        self.bench = button("bench", "Bench…")
        self._featured_row = frame(row((self.featured, 1), self.choose, margins=(4, 0, 0, 0)))
        self.card.setMinimumHeight(126)
        self.card.setMaximumHeight(160)
        self.checks.setMinimumHeight(50)
        self.checks.setMaximumHeight(150)
        heading = column(
            row((self.title, 1), date),
            row((self.totals, 1), self._heat_map, self.bench, spacing=0),
            self._theme_row,
            spacing=0,
        )
        under_board = row(
            (self.route, 1),
            self._stepper,
            self.add_missing,
            self.repair,
            spacing=0,
            margins=(4, 0, 0, 0),
        )
        self.route.setMinimumHeight(self._stepper.sizeHint().height() + 4)
        self.setLayout(
            column(
                heading,
                (self.board, 30),
                under_board,
                (self.card, 10),
                self._featured_row,
                (self.checks, 7),
                spacing=4,
                margins=(20, 12, 8, 4),
            )
        )
        self.setMinimumWidth(360)

    def show_board(self, board: GridEvaluation, checks: Sequence[Check]) -> None:
        self.title.setText(f"{full_day(board.date)} · {board.mode.label}")
        score, difficulty = board.difficulty
        self.totals.setText(f"{board.listed_count:,} listed · {difficulty} ({score})")
        self.theme.setText(f"{THEME_MARK} {board.theme}")
        self._theme_row.setVisible(bool(board.theme))
        self._featured_row.setVisible(board.mode.has_word_of_the_day)
        featured = board.word_of_the_day.upper() if board.word_of_the_day else "none yet"
        self.featured.setText(f"★  Word of the Day: {featured}")
        self.checks.show_checks(checks)

    def show_path(
        self,
        board: GridEvaluation,
        paths: Sequence[Path],
        path_index: int,
        marked: Sequence[int],
        heat_map: bool,
    ) -> None:
        """Draws one of a word's paths, and outlines the `marked` tiles."""
        path = paths[path_index] if paths else ()
        self.board.draw(board.letters, path, marked, board.tile_use if heat_map else None)
        self.route.setText(path_text(board.letters, path))
        self._stepper.setVisible(len(paths) > 1)
        self.repair.setVisible(bool(troubles(board)))
        self.add_missing.setVisible(bool(board.pool.missing))
        most = max(len(paths), 10)  # at least two digits, so that the arrows seldom move
        self.which_path.hold_room_for(f"path {most} of {most}")
        self.which_path.setText(f"path {path_index + 1} of {len(paths)}")
        self._heat_map.setVisible(heat_map)
