"""What an editor can do to a grid. Each edit gives the new work and a name for Undo."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.games.grid import theming
from editor.games.grid.board_quality import QualityTargets
from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.formats import GridWork, Move
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import Letters, changes_between, read_letters, typed, with_tile
from editor.games.grid.tracer import obstacle
from editor.games.models import DifficultyLabel
from editor.games.protocol import Edit, Edited
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import Refused
from editor.messages.phrases import counted, quoted
from editor.words.verdict import Verdict

DISCARD_REASONS = ("offensive", "not a real word", "only an abbreviation", "a trademark")


class GridEdit(Edit):
    @abstractmethod
    def apply(self, board: BoardState) -> Edited[GridWork]: ...


@dataclass(eq=False)
class MoveWords(GridEdit):
    words: Sequence[str]
    to: Verdict
    once: bool = False
    reason: str = ""
    with_family: bool = False

    def apply(self, board: BoardState) -> Edited[GridWork]:
        entries = _entries(board, self.words)
        if self.with_family:
            family = (board.entries[w] for e in entries for w in board.family_on_board(e.word))
            free = [
                entry
                for entry in family
                if entry.source not in (VerdictSource.LOCK, VerdictSource.THEME)
            ]
            entries = list({entry.word: entry for entry in [*entries, *free]}.values())
        for entry in entries:
            if entry.source is VerdictSource.LOCK and self.to is not Verdict.DISCARD:
                message = f"{entry.word.upper()} must stay in discard ({entry.reason})."
                raise Refused("blocked_word", message)
        move = Move(verdict=self.to, once=self.once, reason=self.reason.strip())
        return _moved(
            board, {e.word: move for e in entries}, f"Move {_named(entries)} to {self.to}"
        )


@dataclass(eq=False)
class Agree(GridEdit):
    words: Sequence[str]

    def apply(self, board: BoardState) -> Edited[GridWork]:
        entries = _entries(board, self.words)
        moves = {
            # What the cap or a theme did is for this board only, and agreeing makes it no more.
            entry.word: board.work.moves.get(entry.word)
            or Move(
                verdict=entry.verdict, once=entry.source in (VerdictSource.CAP, VerdictSource.THEME)
            )
            for entry in entries
        }
        return _moved(board, moves, f"Agree with {_named(entries)}")


@dataclass(eq=False)
class ResetWords(GridEdit):
    words: Sequence[str]

    def apply(self, board: BoardState) -> Edited[GridWork]:
        entries = _entries(board, self.words)
        words, work = {entry.word for entry in entries}, board.work
        return _edited(
            board,
            f"Reset {_named(entries)}",
            moves={word: move for word, move in work.moves.items() if word not in words},
            cap={word: verdict for word, verdict in work.cap.items() if word not in words},
            word_of_the_day=None if work.word_of_the_day in words else work.word_of_the_day,
        )


class ResetBoard(GridEdit):
    def apply(self, board: BoardState) -> Edited[GridWork]:
        return _edited(board, "Reset the board", moves={}, cap={}, word_of_the_day=None)


@dataclass(eq=False)
class SetCap(GridEdit):
    position: int

    def apply(self, board: BoardState) -> Edited[GridWork]:
        position = min(max(self.position, 0), board.cap.last)
        name = f"Cap at {counted(board.cap.listed_count(position), 'word')}"
        return _edited(board, name, cap=board.cap.verdicts(position))


class TrimToBand(GridEdit):
    def apply(self, board: BoardState) -> Edited[GridWork]:
        low, high = board.band
        position = board.cap.position_for(board.band)
        if position != board.cap.position:
            return SetCap(position).apply(board)
        if low <= len(board.listed) <= high:
            raise Refused("in_band", f"The list is already within its band of {low} to {high}.")
        raise Refused(
            "cap_stuck", f"The cap can bring the list no nearer to {low} to {high} words."
        )


@dataclass(eq=False)
class ChooseWordOfTheDay(GridEdit):
    word: str

    def apply(self, board: BoardState) -> Edited[GridWork]:
        if not board.mode.has_word_of_the_day:
            raise Refused("bad_word_of_the_day", "Kids boards have no Word of the Day.")
        [entry] = _entries(board, [self.word])
        shown = entry.word.upper()
        if entry.verdict is not Verdict.BONUS:
            message = f"The Word of the Day must be a bonus word, and {shown} is not."
            raise Refused("bad_word_of_the_day", message)
        return _edited(board, f"Make {shown} the Word of the Day", word_of_the_day=entry.word)


@dataclass(eq=False)
class Retile(GridEdit):
    """Changes the letters. Moves stay in the work, and hold for words that remain or return."""

    letters: str

    def apply(self, board: BoardState) -> Edited[GridWork]:
        letters = read_letters(self.letters, board.mode)
        changes = changes_between(board.letters, letters)
        return _edited(board, f"Change the letters: {changes or 'none'}", letters=typed(letters))


@dataclass(eq=False)
class RetypeTile(GridEdit):
    tile: int
    letter: str

    def apply(self, board: BoardState) -> Edited[GridWork]:
        return Retile(typed(with_tile(board.letters, self.tile, self.letter))).apply(board)


@dataclass(eq=False)
class SwapTiles(GridEdit):
    first: int
    second: int

    def apply(self, board: BoardState) -> Edited[GridWork]:
        letters = list(board.letters)
        letters[self.first], letters[self.second] = letters[self.second], letters[self.first]
        return Retile(typed(letters)).apply(board)


@dataclass(eq=False)
class SetTheme(GridEdit):
    """Gives the board a theme, or with an empty one takes its theme off."""

    theme: Theme
    letters: Letters | None = None  # if it takes new ones

    def apply(self, board: BoardState) -> Edited[GridWork]:
        theme = self.theme
        if not (theme or board.theme):
            raise Refused("no_theme", "This board has no theme.")
        return _edited(
            board,
            f"Build around {theme}" if theme else "Take the theme off",
            letters=typed(self.letters or board.letters),
            theme=None if theme == (board.proposal.built_around or NO_THEME) else theme,
            moves={w: move for w, move in board.work.moves.items() if w not in theme.words},
            # New letters have a new pool, which the old cut knows nothing of.
            cap=board.work.cap if self.letters in (None, board.letters) else {},
        )


@dataclass(eq=False)
class BuildAround(GridEdit):
    """Gives the board a theme, and the best new letters that hold its words."""

    theme: Theme
    difficulty: DifficultyLabel | None = None

    def choices(self, board: BoardState, wanted: int, attempt: int = 0) -> list[SetTheme]:
        """Several ways to do it, the board's own letters first if they will do.

        Another `attempt` finds others.
        """
        is_held = not attempt and all(word in board.entries for word in self.theme.words)
        new = self._with_new_letters(board, self.theme, wanted - is_held, attempt)
        return [SetTheme(self.theme), *new] if is_held else new

    def _with_new_letters(
        self, board: BoardState, theme: Theme, wanted: int, attempt: int
    ) -> list[SetTheme]:
        targets = QualityTargets(board.mode, board.date, board.context, theme)
        # Seeded by the letters that it replaces, so that asking again gives another board.
        seed = f"{typed(board.letters)} {attempt}"
        found = theming.candidates(targets, self.difficulty, seed, wanted)
        return [SetTheme(theme, each.letters) for each in found]

    def apply(self, board: BoardState) -> Edited[GridWork]:
        return self._with_new_letters(board, self.theme.replacing(board.theme), 1, 0)[0].apply(
            board
        )


def _entries(board: BoardState, given: Sequence[str]) -> list[Entry]:
    words = list(dict.fromkeys(word.strip().lower() for word in given))
    for word in words:
        if word not in board.entries:
            cause = obstacle(word, board.letters, board.mode, board.context.vocabulary.lexicon)
            message = (
                f"{quoted(word)} is not in this board's pool. {cause.message if cause else ''}"
            )
            raise Refused("outside_pool", message)
    return [board.entries[word] for word in words]


def _named(entries: list[Entry]) -> str:
    return entries[0].word.upper() if len(entries) == 1 else counted(len(entries), "word")


def _moved(board: BoardState, moves: dict[str, Move], name: str) -> Edited[GridWork]:
    chosen, featured = board.work.word_of_the_day, board.word_of_the_day
    if featured and featured in moves:
        # Keeping the Word of the Day as a bonus word is accepting it.
        chosen = featured if moves[featured].verdict is Verdict.BONUS else None
    moves = {
        word: move
        for word, move in moves.items()
        if board.entries[word].source is not VerdictSource.LOCK
    }
    every = board.work.moves | moves
    merged = {word: every[word] for word in sorted(every)}
    return _edited(board, name, moves=merged, word_of_the_day=chosen)


def _edited(board: BoardState, name: str, **changes: Any) -> Edited[GridWork]:
    # Unchecked, since every word and letter here has come from the board.
    work = board.work.model_copy(update={"letters": typed(board.letters), **changes})
    is_retiled = work.letters != typed(board.proposed_letters)
    untouched = not is_retiled and work == GridWork(letters=work.letters)
    return Edited(GridWork() if untouched else work, name)
