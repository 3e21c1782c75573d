"""Reads testers' results, or a game's sheet of counts, and keeps what is new.

A file that is damaged is refused whole. A solve or a row that is sound but fits no board, as when
the board has had new letters since, is left out with a sentence that says so.
"""

import contextlib
import datetime as dt
import functools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from editor.desk.core.dated_boards import DatedBoard, dated_boards
from editor.desk.core.desk import Desk
from editor.desk.review.listing import typed_form
from editor.desk.solves.exporting import grid_modes
from editor.exchange.dates import DateOrder
from editor.exchange.limits import MOST_BYTES
from editor.exchange.playtest import Solve, holds_solves, read_solves
from editor.exchange.reading import read_text
from editor.exchange.sheets.reader import SheetRow, read_sheet
from editor.games.abilities import Traceable
from editor.messages.errors import BadInput, errors_about, refuse_rows
from editor.messages.phrases import counted, joined, quoted, some_words
from editor.store.finds import SHEET, BoardCounts
from editor.store.puzzles import Slot
from editor.words.finds import Count
from editor.words.verdict import Verdict

# The columns of a sheet, each with the other headings that it may have.
_COLUMNS = {
    "word": (),
    "date": ("puzzle date",),
    "mode": ("puzzle mode", "game mode"),
    "found": ("found by", "finds", "finders"),
    "players": ("played", "plays", "testers"),
}
# Such as 1200, 1,200, 1 200 or 1200.0.
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[, ][0-9]{3}){1,2})(?:\.0{1,2})?")
_PASTED = "The pasted text"


@dataclass
class Reading:
    """What some files hold. Nothing is kept until `save`."""

    boards: list[BoardCounts] = field(default_factory=list)  # those that were read
    new: list[BoardCounts] = field(default_factory=list)  # those that the workspace lacks
    left_out: list[str] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)  # a sentence on each board's missing words

    @property
    def summary(self) -> str:
        solves = sum(board.source != SHEET for board in self.new)
        parts = [counted(solves, "new test solve")] if solves else []
        if sheets := len(self.new) - solves:
            parts.append(f"new counts for {counted(sheets, 'board')}")
        summary = f"Read {joined(parts) or 'nothing new'}."
        if known := len(self.boards) - len(self.new):
            summary += f" {known:,} had been imported before."
        return summary


def holds_finds(path: Path) -> bool:
    """Whether a file is for `read`, so that one which is dropped on the window can be told."""
    if _solves_text(path):
        return True
    try:
        read_sheet(path, _COLUMNS, ["found", "players"], DateOrder.DAY_FIRST)
    except BadInput:
        return False
    return True


def _solves_text(path: Path) -> str:
    """A file's text if it is a tester's. Any other is for the sheet reader to take or refuse."""
    with contextlib.suppress(BadInput):
        text = read_text(path, MOST_BYTES)
        if holds_solves(text):
            return text
    return ""


def read(
    desk: Desk, paths: Sequence[Path], pasted: str = "", order: DateOrder | None = None
) -> Reading:
    """Reads files, and any text that was pasted. Raises BadInput, and changes nothing."""
    reader = _Reader(desk)
    for path in paths:
        if text := _solves_text(path):
            reader.add_solves(path, text)
        else:
            reader.add_sheet(path, order)
    if pasted.strip():
        reader.add_solves(_PASTED, pasted)
    boards = reader.boards()
    return Reading(boards, _new_among(desk, boards), reader.left_out, list(reader.uncounted()))


def save(desk: Desk, reading: Reading) -> None:
    with desk.exclusively():
        if new := _new_among(desk, reading.boards):
            # Dated after every ruling on its words, so that none seems to have answered it.
            words = {word for board in new for word in (*board.listed, *board.bonus)}
            desk.finds.add(new, desk.time_of(words))


def _new_among(desk: Desk, boards: Iterable[BoardCounts]) -> list[BoardCounts]:
    kept = [each.board for each in desk.finds.imported]
    solves = {board.source for board in kept} - {SHEET}
    sheets: dict[object, dict[str, Count]] = {}
    for board in kept:
        if board.source == SHEET:
            sheets[board.key] = sheets.get(board.key, {}) | board.listed | board.bonus

    def is_new(board: BoardCounts) -> bool:
        if board.source != SHEET:
            return board.source not in solves
        known = sheets.get(board.key, {})
        return not (board.listed | board.bonus).items() <= known.items()

    return list(filter(is_new, boards))


class _Reader:
    """Matches solves and rows to the workspace's boards."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._solves: dict[str, BoardCounts] = {}
        self._counts: dict[DatedBoard, dict[str, Count]] = {}
        self._in_slot = functools.cache(self._boards_in)
        self.left_out: list[str] = []

    def boards(self) -> list[BoardCounts]:
        sheets = (
            _counted(board, SHEET, counts) for board, counts in self._counts.items() if counts
        )
        return [*self._solves.values(), *sheets]

    def uncounted(self) -> Iterator[str]:
        """A game may leave out the words that nobody found, which are the very ones to hear of."""
        for board, counts in self._counts.items():
            if absent := [word for word in board.signature.words if word not in counts]:
                yield (
                    f"{board}: there is no row for {counted(len(absent), 'listed word')} "
                    f"({some_words(absent)}). If nobody found one, give it a row with 0."
                )

    def _boards_in(self, slot: Slot) -> list[DatedBoard]:
        _, mode = slot
        if mode not in grid_modes(self._desk):
            return []
        boards, unreadable = dated_boards(self._desk, [slot])
        self.left_out += unreadable
        return boards

    def add_solves(self, place: Path | str, text: str) -> None:
        with errors_about(place):
            for solve in read_solves(text):
                title = self._desk.catalog.title(solve.date, solve.mode)
                board = self._board_played(solve)
                if board is None:
                    why = "No board has its letters now: it was changed or rejected."
                elif not (solve.found or solve.refused):
                    why = "The tester tried no word."
                else:
                    self._solves.setdefault(solve.id, self._counts_of(solve, board))
                    continue
                self.left_out.append(f"{place}: A solve of {title} is left out. {why}")

    def _board_played(self, solve: Solve) -> DatedBoard | None:
        """The board with the solve's letters. It may have moved to another date since."""
        for date in chain([solve.date], self._dates_with_like_boards(solve)):
            for board in self._in_slot((date, solve.mode)):
                if board.letters == solve.letters:
                    return board
        return None

    def _dates_with_like_boards(self, solve: Solve) -> Iterator[dt.date]:
        desk = self._desk
        for review in desk.reviews.values():
            if review.date and typed_form(review).lower() == solve.letters:
                yield review.date
        for past in (
            desk.context.history.ever(solve.mode) if solve.mode in desk.catalog.modes else ()
        ):
            if past.date and desk.catalog.game(solve.mode).resembles(
                solve.letters, past.fingerprint
            ):
                yield past.date

    def _counts_of(self, solve: Solve, board: DatedBoard) -> BoardCounts:
        game, words = self._desk.catalog.game(solve.mode), board.puzzle.words
        assert isinstance(game, Traceable)
        rows = [list(row) for row in board.puzzle.tile_rows]
        strays = [word for word in solve.found if word not in words]
        if impossible := [word for word in strays if not game.path_of(word, rows)]:
            message = f"A solve of {board} has {some_words(impossible)}, which cannot be traced."
            raise BadInput("bad_file", f"{message} It has been changed or damaged.")
        # A word that the page refused may have been let in since, and the tester did find it.
        tried = {*solve.found, *solve.refused}
        counts = {word: Count(int(word in tried), 1) for word in words}
        refused = sorted(word for word in solve.refused if word not in words)
        return _counted(board, solve.id, counts, refused, solve.seconds)

    def add_sheet(self, path: Path, order: DateOrder | None) -> None:
        rows: dict[Slot, dict[str, Count]] = {}
        faults = []
        for row in self._sheet_rows(path, order):
            try:
                slot, word, count = self._read_row(row)
                if rows.setdefault(slot, {}).setdefault(word, count) != count:
                    raise BadInput("bad_row", f"An earlier row gives {word.upper()} other counts.")
            except BadInput as error:
                faults.append(f"{path}: Row {row.number}: {error.message}")
        refuse_rows(faults, "Nothing was imported.")
        for slot, counts in rows.items():
            self._add_counts(path, slot, counts)

    def _sheet_rows(self, path: Path, order: DateOrder | None) -> list[SheetRow]:
        rows = read_sheet(path, _COLUMNS, list(_COLUMNS), order).rows
        if not rows:
            raise BadInput("empty_file", f"{path}: It has headings, but no counts.")
        return rows

    def _read_row(self, row: SheetRow) -> tuple[Slot, str, Count]:
        if row.problem:
            raise BadInput("bad_row", row.problem)
        if empty := [column for column in _COLUMNS if not row.text(column)]:
            raise BadInput("bad_row", f'Its "{empty[0]}" is empty.')
        word, date = row.text("word").lower(), row.date("date")
        assert date is not None
        if not re.fullmatch("[a-z]+", word):
            raise BadInput("bad_row", f"{quoted(word)} is not a word of the letters A to Z.")
        count = Count(_whole_number(row, "found"), _whole_number(row, "players"))
        if count.found > count.players:
            raise BadInput("bad_row", f"More found {word.upper()} than played.")
        return (date, self._desk.catalog.mode(row.text("mode")).name), word, count

    def _add_counts(self, path: Path, slot: Slot, counts: dict[str, Count]) -> None:
        def leave_out(words: Collection[str], why: str) -> None:
            if words:
                rows = f"{counted(len(words), 'row')} for {self._desk.catalog.title(*slot)}"
                self.left_out.append(f"{path}: Left out {rows} ({some_words(words)}). {why}")

        boards = self._in_slot(slot)
        if len(boards) != 1:
            leave_out(counts, "Several boards are queued." if boards else "There is no such grid.")
            return
        words = boards[0].puzzle.words
        leave_out([word for word in counts if word not in words], "That board has no such word.")
        leave_out([word for word in counts if not counts[word].players], "Nobody played.")
        usable = {word: count for word, count in counts.items() if word in words and count.players}
        self._counts.setdefault(boards[0], {}).update(usable)


def _whole_number(row: SheetRow, column: str) -> int:
    match = _WHOLE_NUMBER.fullmatch(row.text(column))
    if match is None:
        message = f'Its "{column}" must be a number of people, not {quoted(row.text(column))}.'
        raise BadInput("bad_row", message)
    return int(re.sub("[, ]", "", match[1]))


def _counted(
    board: DatedBoard,
    source: str,
    counts: dict[str, Count],
    refused: Sequence[str] = (),
    seconds: int | None = None,
) -> BoardCounts:
    verdicts = board.puzzle.words
    return BoardCounts(
        source=source,
        date=board.date,
        mode=board.mode.name,
        letters=board.letters,
        audience=board.mode.audience,
        listed={word: n for word, n in counts.items() if verdicts[word] is Verdict.LISTED},
        bonus={word: n for word, n in counts.items() if verdicts[word] is Verdict.BONUS},
        refused=list(refused),
        seconds=seconds,
    )
