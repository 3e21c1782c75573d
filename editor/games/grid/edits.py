"""What an editor can do to a grid. Each edit gives the new work and a name for Undo."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.formats import GridWork, Move
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import (
    Letters,
    changes_between,
    differences,
    read_letters,
    typed,
)
from editor.games.grid.tracer import obstacle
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
            entries = _with_families(board, entries)
        for entry in entries:
            if entry.source is VerdictSource.LOCK and self.to is not Verdict.DISCARD:
                message = f"{entry.word.upper()} must stay in discard ({entry.reason})."
                raise Refused("blocked_word", message)
        move = Move(verdict=self.to, once=self.once, reason=self.reason.strip())
        moves = {entry.word: move for entry in entries}
        return _moved(board, moves, f"Move {_named(entries)} to {self.to}")


@dataclass(eq=False)
class Agree(GridEdit):
    """Confirms the verdicts that these words have, which takes them out of To check."""

    words: Sequence[str]

    def apply(self, board: BoardState) -> Edited[GridWork]:
        entries = _entries(board, self.words)
        moves = {}
        for entry in entries:
            # The cap and the theme are about this board, so agreeing with them makes no ruling.
            once = entry.source in (VerdictSource.CAP, VerdictSource.THEME)
            earlier = board.work.moves.get(entry.word)
            moves[entry.word] = earlier or Move(verdict=entry.verdict, once=once)
        return _moved(board, moves, f"Agree with {_named(entries)}")


@dataclass(eq=False)
class ResetWords(GridEdit):
    """Returns these words to their proposed verdicts."""

    words: Sequence[str]

    def apply(self, board: BoardState) -> Edited[GridWork]:
        entries = _entries(board, self.words)
        words = {entry.word for entry in entries}
        work = board.work
        return _edited(
            board,
            f"Reset {_named(entries)}",
            moves={word: move for word, move in work.moves.items() if word not in words},
            cap={word: verdict for word, verdict in work.cap.items() if word not in words},
            word_of_the_day=None if work.word_of_the_day in words else work.word_of_the_day,
        )


class ResetBoard(GridEdit):
    """Returns every word to its proposed verdict. The letters and the theme stay as they are."""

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
    """Moves the cap, either way, just far enough to bring the number of words into the band."""

    def apply(self, board: BoardState) -> Edited[GridWork]:
        low, high = board.band
        position = board.cap.position_for(board.band)
        if position != board.cap.position:
            return SetCap(position).apply(board)
        if low <= len(board.listed) <= high:
            message = f"The list is already within its band of {low} to {high} words."
            raise Refused("in_band", message)
        raise Refused(
            "cap_stuck",
            f"The cap can bring the list no nearer to {low} to {high} words. "
            "Move some words yourself, or change the letters.",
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
        return _edited(board, _change_of_letters(board, letters), letters=typed(letters))


@dataclass(eq=False)
class Rebuild(GridEdit):
    """Gives the board these letters and this theme. An empty theme takes its theme off."""

    letters: Letters
    theme: Theme

    def apply(self, board: BoardState) -> Edited[GridWork]:
        theme = self.theme or NO_THEME  # A title with no words is no theme.
        if theme == board.theme:
            name = _change_of_letters(board, self.letters)
        else:
            name = f"Build around {theme}" if theme else "Take the theme off"
        # Choosing a theme again lists all of its words, even one that had been moved out.
        new_words = () if theme == board.theme else theme.words
        is_new = 2 * len(differences(board.letters, self.letters)) > len(self.letters)
        return _edited(
            board,
            name,
            letters=typed(self.letters),
            theme=None if theme == (board.proposal.built_around or NO_THEME) else theme,
            moves={word: move for word, move in board.work.moves.items() if word not in new_words},
            # A new board has other words, so the cap that was set for the old one is dropped.
            cap={} if is_new else board.work.cap,
        )


class RemoveTheme(GridEdit):
    def apply(self, board: BoardState) -> Edited[GridWork]:
        if not board.theme:
            raise Refused("no_theme", "This board has no theme.")
        return Rebuild(board.letters, NO_THEME).apply(board)


def _change_of_letters(board: BoardState, letters: Letters) -> str:
    return f"Change the letters: {changes_between(board.letters, letters) or 'none'}"


def _entries(board: BoardState, given: Sequence[str]) -> list[Entry]:
    """The entries of words as a person typed them. Raises Refused for one that the board lacks."""
    words = list(dict.fromkeys(word.strip().lower() for word in given))
    for word in words:
        if word not in board.entries:
            cause = obstacle(word, board.letters, board.mode, board.context.vocabulary.lexicon)
            message = f"{quoted(word)} is not one of this board's words."
            raise Refused("outside_pool", f"{message} {cause.message}" if cause else message)
    return [board.entries[word] for word in words]


def _with_families(board: BoardState, entries: list[Entry]) -> list[Entry]:
    """These entries, then the other forms of their words, except locked words and the theme's."""
    by_word = {entry.word: entry for entry in entries}
    for entry in entries:
        for word in board.family_on_board(entry.word):
            relative = board.entries[word]
            if relative.source not in (VerdictSource.LOCK, VerdictSource.THEME):
                by_word.setdefault(word, relative)
    return list(by_word.values())


def _named(entries: list[Entry]) -> str:
    return entries[0].word.upper() if len(entries) == 1 else counted(len(entries), "word")


def _moved(board: BoardState, moves: dict[str, Move], name: str) -> Edited[GridWork]:
    """The work with these moves added. A move of a locked word is left out."""
    chosen = board.work.word_of_the_day
    featured = board.word_of_the_day
    if featured and featured in moves:
        # Keeping the Word of the Day as a bonus word is accepting it.
        chosen = featured if moves[featured].verdict is Verdict.BONUS else None
        was_bonus = board.entries[featured].proposed is Verdict.BONUS
        if chosen and was_bonus and not moves[featured].reason:
            # That says that it will do for this day, and nothing about other boards.
            moves[featured] = Move(verdict=Verdict.BONUS, once=True)
    moves = {
        word: move.model_copy(update={"tested": _is_doubted_by_testers(board, word)})
        for word, move in moves.items()
        if board.entries[word].source is not VerdictSource.LOCK
    }
    merged = dict(sorted((board.work.moves | moves).items()))
    return _edited(board, name, moves=merged, word_of_the_day=chosen)


def _is_doubted_by_testers(board: BoardState, word: str) -> bool:
    return any(board.context.concern(word, board.mode.audience, verdict) for verdict in Verdict)


def _edited(board: BoardState, name: str, **changes: Any) -> Edited[GridWork]:
    """The work with these fields changed. If that undoes everything, the work is empty again."""
    # `model_copy` does not validate, which is safe since every word and letter is the board's own.
    work = board.work.model_copy(update={"letters": typed(board.letters), **changes})
    is_retiled = work.letters != typed(board.proposed_letters)
    untouched = not is_retiled and work == GridWork(letters=work.letters)
    return Edited(GridWork() if untouched else work, name)
