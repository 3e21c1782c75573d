"""The panel's left side: the board, the selected word, the Word of the Day and the checks."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.games.grid.entries import Entry
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.tiles import Path
from editor.games.protocol import Check
from editor.phrases import counted, full_day
from editor.ui.games.grid.board_view import BoardView, path_text
from editor.ui.games.grid.tile_editing import HINT
from editor.ui.games.grid.word_card import WordCard
from editor.ui.widgets.basic import Button, ElidedLabel, Fence, column, frame, row
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.theme import CENTRE
from editor.words.verdict import Verdict


class BoardSide(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.title, self.totals = ElidedLabel("title"), ElidedLabel("muted")
        self.board, self.card, self.checks = BoardView(), WordCard(), ChecksList()
        self.route, self.featured = ElidedLabel("muted"), ElidedLabel()
        self.which_path = ElidedLabel("muted", CENTRE)
        self._digits = 0  # that it has room for
        self.route.setAccessibleName("Path")
        self.choose = Button.of(actions["choose_word_of_the_day"], "Choose", "flat", hint=False)
        back, on = (
            Button.of(actions[f"{way}_path"], mark, "flat", hint=False)
            for way, mark in (("previous", "←"), ("next", "→"))
        )
        self._stepper = frame(row(back, self.which_path, on, spacing=0))
        heat_map = Button.of(actions["heat_map"], "Heat map", "flat", hint=False)
        date = Button.of(actions["date"], "Date", "flat", hint=False)
        self.repair = Button.of(actions["repair"], "Repair…", "flat", hint=False)
        self.edit_tiles = Button.of(actions["edit_tiles"], "Edit", "flat", hint=False)
        self._featured_row = frame(row((self.featured, 1), self.choose, margins=(4, 0, 0, 0)))
        self.card.setMinimumHeight(112)
        self.card.setMaximumHeight(160)
        self.checks.setMinimumHeight(50)
        self.checks.setMaximumHeight(150)
        heading = column(
            row((self.title, 1), date),
            row((self.totals, 1), self.edit_tiles, heat_map, spacing=0),
            spacing=0,
        )
        under_board = row(
            (self.route, 1), self._stepper, self.repair, spacing=0, margins=(4, 0, 0, 0)
        )
        self.route.setMinimumHeight(self._stepper.sizeHint().height() + 4)
        self.setLayout(
            column(
                heading,
                (self.board, 30),
                Fence(under_board),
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
        self.board.draw(board.letters, path, marked, board.tile_use if heat_map else None)
        self.route.setText(HINT if is_editing else path_text(board.letters, path))
        self._stepper.setVisible(len(paths) > 1 and not is_editing)
        self.repair.setVisible(bool(board.flaws) and not is_editing)
        if (digits := max(len(str(len(paths))), 2)) != self._digits:
            self._digits = digits
            self.which_path.hold_room_for(f"path {'0' * digits} of {'0' * digits}")
        self.which_path.setText(f"path {which + 1} of {len(paths)}")
        self.card.show_word(board, entry)
