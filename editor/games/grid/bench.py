"""The bench: a board that is being made or mended.

A `Bench` never changes: each step gives a new one, so Undo is just the earlier value. Unlike a
board under review, it may have empty tiles. What the search offers follows from its state alone:
ways to fill any empty tiles; or else new boards, if the theme has a word that is not on it; or
else changes of a tile or two. `bench_helper` does that work.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.offers import Choice
from editor.games.grid.theming import advice_on_losing
from editor.games.grid.tiles import (
    EMPTY,
    MOST_CHANGED,
    Letters,
    Path,
    differences,
    place,
    size_of,
    with_tile,
)
from editor.games.grid.tracer import is_on_board
from editor.games.themes import Theme
from editor.messages.phrases import counted, some_words


@dataclass(frozen=True)
class Bench:
    letters: Letters
    theme: Theme
    locked: frozenset[int] = frozenset()  # the tiles that the search must keep
    avoided: tuple[str, ...] = ()  # the words to lose
    mending: int | None = None  # the tile that every offer must change

    @classmethod
    def of(cls, board: GridEvaluation) -> "Bench":
        """A board on the bench. Words of its theme that it lacks are left out."""
        held = (word for word in board.theme.words if word in board.entries)
        return cls(board.letters, board.theme.having(held))

    @property
    def empty_tiles(self) -> int:
        return self.letters.count(EMPTY)

    @property
    def words_to_place(self) -> list[str]:
        """The theme's words that are not on the board."""
        return [word for word in self.theme.words if not is_on_board(word, self.letters)]

    @property
    def is_a_board(self) -> bool:
        """Whether it is finished enough to be reviewed."""
        return not (self.empty_tiles or self.words_to_place)

    @property
    def what_is_lacking(self) -> str:
        """A sentence on what cannot be saved as it is. Empty if all of it can."""
        if self.empty_tiles:
            return f"The board has {counted(self.empty_tiles, 'empty tile')}."
        if words := self.words_to_place:
            return f"The board lacks {some_words(words)}, which the theme has."
        return "The theme has a title, but no words." if self.theme.title and not self.theme else ""

    @property
    def purpose(self) -> str:
        """A heading for what is on offer."""
        if self.empty_tiles:
            heading = f"Ways to fill {counted(self.empty_tiles, 'tile')}"
        elif self.words_to_place:
            heading = "New boards for the theme"
        elif self.mending is not None:
            heading = f"Ways to mend {place(self.mending, size_of(self.letters))}"
        else:
            heading = "Changes of a tile or two"
        return f"{heading}, without {some_words(self.avoided)}" if self.avoided else heading

    @property
    def advice_if_none(self) -> str:
        """What to say if nothing is on offer."""
        if advice := advice_on_losing(self.avoided, self.theme.words):
            return advice
        if self.is_a_board:
            unlock = "Unlock some tiles, or choose" if self.locked else "Choose"
            return f"No change of a tile or two will do. {unlock} Fill the rest for a new board."
        spelt = [word for word in self.avoided if is_on_board(word, self.letters)]
        if spelt and self.empty_tiles:
            return f"The letters that are left spell {some_words(spelt)}. Clear one of their tiles."
        return "No way was found to fit the theme. Try other words, or clear or unlock more tiles."

    def with_letters(self, letters: Letters) -> "Bench":
        """The bench with letters that the editor gave. Each new one is locked.

        If that leaves the board whole, a theme's word that has been typed over leaves the theme.
        """
        changed = differences(self.letters, letters)
        locked = {tile for tile in (*self.locked, *changed) if letters[tile] != EMPTY}
        theme = self.theme
        if self.is_a_board and EMPTY not in letters:
            theme = theme.having(word for word in theme.words if is_on_board(word, letters))
        return replace(self, letters=letters, theme=theme, locked=frozenset(locked), mending=None)

    def with_tile(self, tile: int, letter: str) -> "Bench":
        return self.with_letters(with_tile(self.letters, tile, letter))

    def with_pattern(self, pattern: Letters) -> "Bench":
        """The bench with a whole board typed in. If it has empty tiles, the rest are locked."""
        bench = self.with_letters(pattern)
        if EMPTY not in pattern:
            return replace(bench, locked=self.locked & bench.locked)
        return replace(
            bench, locked=frozenset(t for t, text in enumerate(pattern) if text != EMPTY)
        )

    def with_swap(self, first: int, second: int) -> "Bench":
        letters = with_tile(self.letters, first, self.letters[second])
        return self.with_letters(with_tile(letters, second, self.letters[first]))

    def with_lock_toggled(self, tile: int) -> "Bench":
        return self if self.letters[tile] == EMPTY else replace(self, locked=self.locked ^ {tile})

    def with_only_locked_tiles(self) -> "Bench":
        return self.with_letters(self.locked_letters)

    @property
    def locked_letters(self) -> Letters:
        return tuple(text if t in self.locked else EMPTY for t, text in enumerate(self.letters))

    def with_word(self, tiles: Letters, path: Path) -> "Bench":
        """The bench with a word locked along a path. It joins the theme, so that it is listed.

        Raises Refused if the theme is full.
        """
        bench = self.with_letters(self.with_word_begun(tiles, path))
        theme = Theme.typed(self.theme.title, [*self.theme.words, "".join(tiles)])
        bench = replace(bench, locked=bench.locked | set(path)).with_theme(theme)
        # A word that is drawn across a whole board wrecks it, so the rest is cleared to be filled.
        is_wrecked = len(differences(self.letters, bench.letters)) > MOST_CHANGED
        return bench.with_only_locked_tiles() if is_wrecked and not self.empty_tiles else bench

    def with_word_begun(self, tiles: Letters, path: Path) -> Letters:
        """The letters, with as much of a word along a path as the path has room for."""
        drawn = dict(zip(path, tiles, strict=False))
        return tuple(drawn.get(tile, text) for tile, text in enumerate(self.letters))

    def with_theme(self, theme: Theme) -> "Bench":
        avoided = tuple(word for word in self.avoided if word not in theme.words)
        return replace(self, theme=theme, avoided=avoided)

    def losing(self, words: Sequence[str]) -> "Bench":
        theme = self.theme.having(word for word in self.theme.words if word not in words)
        avoided = tuple(dict.fromkeys([*self.avoided, *words]))
        return replace(self, theme=theme, avoided=avoided, mending=None)

    def mending_tile(self, tile: int) -> "Bench":
        if not self.is_a_board:  # The search is about to fill tiles anyway.
            return self.with_tile(tile, EMPTY)
        return replace(self, mending=tile, locked=self.locked - {tile})

    def taking(self, choice: Choice) -> "Bench":
        theme = self.theme.having(choice.theme.words)
        return replace(self, letters=choice.letters, theme=theme, mending=None)

    def words_typed_over(self, earlier: "Bench") -> list[str]:
        """The words of an earlier bench's theme that have gone with a change of letters."""
        if self.letters == earlier.letters:
            return []
        return [word for word in earlier.theme.words if word not in self.theme.words]

    def asks_the_same_as(self, other: "Bench") -> bool:
        """Whether the search would offer the same for both, since only their titles differ."""
        return self.with_theme(other.theme.having(self.theme.words)) == other


class BenchHistory:
    """The steps taken on a bench, to undo and redo. The first is a whole board."""

    def __init__(self, first: Bench) -> None:
        self._done = [first]
        self._undone: list[Bench] = []

    @property
    def now(self) -> Bench:
        return self._done[-1]

    @property
    def last_board(self) -> Bench:
        """The latest step that is a whole board, which is the one that is saved."""
        return next(bench for bench in reversed(self._done) if bench.is_a_board)

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, bench: Bench) -> None:
        self._done.append(bench)
        self._undone.clear()

    def undo(self) -> None:
        self._undone.append(self._done.pop())

    def redo(self) -> None:
        self._done.append(self._undone.pop())
