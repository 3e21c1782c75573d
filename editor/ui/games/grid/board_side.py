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
from editor.messages.phrases import NO_DEFINITION, counted, full_day
from editor.ui.games.grid import meanings
from editor.ui.games.grid.board_view import BoardView, path_text
from editor.ui.games.grid.tile_editing import HINT
from editor.ui.games.grid.word_table import THEME_MARK
from editor.ui.widgets.basic import Button, ElidedLabel, column, explained, frame, row, styled
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.theme import CENTRE, RIGHT
from editor.words.verdict import Verdict

_MOST_RELATIVES = 8


class GridWordCard(QFrame):
    """The selected word, with its verdict, rank, definition and family."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.rank, self.family = (
            ElidedLabel("heading"),
            explained(ElidedLabel("muted", RIGHT), meanings.RANK),
            ElidedLabel("muted"),
        )
        self.meaning = DefinitionView("Definition")
        self.setLayout(
            column(
                row((self.word, 1), (self.rank, 1)),
                (self.meaning, 1),
                self.family,
                spacing=4,
                margins=(14, 8, 14, 8),
            )
        )

    def show_word(self, board: BoardState, entry: Entry | None) -> None:
        if entry is None:
            self.word.setText("No word selected")
            self.rank.setText("")
            self.meaning.setText("Choose a word to see its path and meaning.")
            self.family.setText("")
            return
        rank = f"rank {entry.facts.rank:,}" if entry.facts.rank else "too rare to rank"
        meaning = board.context.vocabulary.definition(entry.word)
        self.word.setText(entry.word.upper())
        self.rank.setText(f"{entry.verdict} · {rank}")
        self.meaning.setText(meaning or NO_DEFINITION)
        self.family.setText(_family(board, entry))


def _family(board: BoardState, entry: Entry) -> str:
    ruling = board.context.rulings.get((board.mode.audience, entry.word))
    ruled = (
        f"Ruled {ruling.judgement.verdict}: {ruling.summary(board.context.editor)}. "
        if ruling
        else ""
    )
    relatives = [word for word in board.context.vocabulary.family(entry.word) if word != entry.word]
    here = [
        f"{word.upper()} ({board.entries[word].verdict})"
        for word in relatives
        if word in board.entries
    ]
    elsewhere = [word for word in relatives if word not in board.entries]
    family = ", ".join([*here, *elsewhere][:_MOST_RELATIVES])
    return ruled + (f"Family: {family}" if relatives else "No other forms")


class BoardSide(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.title, self.totals = ElidedLabel("title"), ElidedLabel("muted")
        explained(self.totals, meanings.DIFFICULTY)
        self.board, self.card, self.checks = BoardView(), GridWordCard(), ChecksList()
        self.route, self.featured = ElidedLabel("muted"), ElidedLabel()
        self.which_path = ElidedLabel("muted", CENTRE)
        self.route.setAccessibleDescription("The word's path")
        self.choose = Button.of(actions["choose_word_of_the_day"], "Choose", "flat", hint=False)
        back, on = (
            Button.of(actions[f"{way}_path"], mark, "flat", hint=False)
            for way, mark in (("previous", "←"), ("next", "→"))
        )
        self._stepper = frame(row(back, self.which_path, on, spacing=0))
        heat_map = Button.of(actions["heat_map"], "Heat map", "flat", hint=False)
        date = Button.of(actions["date"], "Date", "flat", hint=False)
        change = Button.of(actions["build_around"], "Change", "flat", hint=False)
        self.theme = ElidedLabel("cut")
        self._theme_row = frame(row((self.theme, 1), change))
        self.repair = Button.of(actions["repair"], "Repair…", "flat", hint=False)
        self.add_missing = Button.of(actions["add_missing"], "Add words…", "flat", hint=False)
        self.edit_tiles = Button.of(actions["edit_tiles"], "Edit", "flat", hint=False)
        self._featured_row = frame(row((self.featured, 1), self.choose, margins=(4, 0, 0, 0)))
        self.card.setMinimumHeight(112)
        self.card.setMaximumHeight(160)
        self.checks.setMinimumHeight(50)
        self.checks.setMaximumHeight(150)
        heading = column(
            row((self.title, 1), date),
            row((self.totals, 1), self.edit_tiles, heat_map, spacing=0),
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
        points = counted(board.points(Verdict.LISTED), "point")
        self.totals.setText(f"{board.listed_count:,} listed · {points} · {difficulty} ({score})")
        self.theme.setText(f"{THEME_MARK} {board.theme}")
        self._theme_row.setVisible(bool(board.theme))
        self._featured_row.setVisible(board.mode.has_word_of_the_day)
        self.featured.setText(
            f"★  Word of the Day: {(board.word_of_the_day or '').upper() or 'none yet'}"
        )
        self.checks.show_checks(checks)

    def show_word(
        self,
        board: GridEvaluation,
        entry: Entry | None,
        paths: Sequence[Path],
        which: int,
        marked: Sequence[int],
        heat_map: bool,
    ) -> None:
        is_editing = self.edit_tiles.isChecked()
        path = paths[which] if paths and not is_editing else ()
        self.board.long_tiles = board.mode.tiles
        self.board.draw(board.letters, path, marked, board.tile_use if heat_map else None)
        self.route.setText(HINT if is_editing else path_text(board.letters, path))
        self._stepper.setVisible(len(paths) > 1 and not is_editing)
        self.repair.setVisible(bool(troubles(board)) and not is_editing)
        self.add_missing.setVisible(bool(board.pool.missing) and not is_editing)
        most = max(len(paths), 10)
        self.which_path.hold_room_for(f"path {most} of {most}")
        self.which_path.setText(f"path {which + 1} of {len(paths)}")
        self.card.show_word(board, entry)
