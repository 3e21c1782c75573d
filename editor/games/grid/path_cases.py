"""Writes test cases for the team's own game: paths that it must accept and refuse on one puzzle.

The game is someone else's program, and its path checking can be wrong in well-known ways. Each
case is chosen to catch one of them.

Paths to accept cover a listed and a bonus word, the shortest and longest, long tiles, all eight
directions, the corners and edges, and every step between two tiles that any accepted word takes.

Paths to refuse come in two sorts. The first breaks one rule of movement (a "foul"): it wraps round
the edge, jumps a tile or reuses one. A game refuses nonsense whatever its path, so such a case is
only a real test if it spells an accepted word and the foul is the only thing wrong with it.
`_spellings` searches for such a path. The second sort moves legally, but spells something that
does not count: too short, discarded, or nearly a word.

A board may offer no path for some case, which is then left out. So passing one puzzle's cases does
not show that a game is right. The same puzzle always gives the same cases.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from editor.games.context import Context
from editor.games.grid.published import PublishedGrid
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path, json_rows, neighbours, place, size_of, spelt
from editor.games.published import PathCase, PathCases
from editor.messages.phrases import counted
from editor.words.trie import Trie
from editor.words.verdict import Verdict

_MOST_DISCARDS = 5
_DIRECTIONS = {
    (0, 1): "right",
    (0, -1): "left",
    (1, 0): "down",
    (-1, 0): "up",
    (1, 1): "down and right",
    (1, -1): "down and left",
    (-1, 1): "up and right",
    (-1, -1): "up and left",
}


class _Step(NamedTuple):
    """A move from the end of a path to one more tile."""

    path: Path
    tile: int
    size: int

    @property
    def shift(self) -> tuple[int, int]:
        """How many rows down and columns to the right it goes. Up and left are negative."""
        row, column = divmod(self.path[-1], self.size)
        to_row, to_column = divmod(self.tile, self.size)
        return to_row - row, to_column - column

    @property
    def span(self) -> tuple[int, int]:
        """How many rows and columns it crosses, in either direction."""
        rows, columns = self.shift
        return abs(rows), abs(columns)

    @property
    def offset(self) -> int:
        """The difference in tile numbers. A game that checks only this lets paths wrap round."""
        return self.tile - self.path[-1]

    @property
    def is_legal(self) -> bool:
        return self.tile not in self.path and self.tile in neighbours(self.size)[self.path[-1]]

    @property
    def is_jump(self) -> bool:
        return self.tile not in self.path and not self.is_legal

    @property
    def is_reuse(self) -> bool:
        return self.tile in self.path and max(self.span) <= 1


class _Foul(NamedTuple):
    """A kind of step that the rules forbid, and that a lax game might take."""

    kind: str  # a stable code
    what: str  # the start of the case's description
    fits: Callable[[_Step], bool]
    is_always_shown: bool = False  # even if no accepted word can be spelt with it


def _jump(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("jump", f"A jump {what}", lambda step: step.is_jump and fits(step), always)


def _wrap(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("wrap", f"A wrap {what}", lambda step: step.is_jump and fits(step), always)


def _reuse(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("reuse", f"A reused tile{what}", lambda step: step.is_reuse and fits(step), always)


# Specific fouls come before general ones. A path keeps its first description, so a general foul
# adds a case only if it finds a different path.
_FOULS = (
    _wrap(
        "from the end of a row to the start of the next", lambda step: step.offset == 1, always=True
    ),
    _wrap("from the start of a row to the end of the one above", lambda step: step.offset == -1),
    _wrap("between the ends of one row", lambda step: step.span == (0, step.size - 1)),
    _wrap("between the ends of one column", lambda step: step.span == (step.size - 1, 0)),
    _wrap("round the side, on a diagonal", lambda step: abs(step.offset) == step.size + 1),
    _wrap("round the side", lambda step: abs(step.offset) in (1, step.size - 1, step.size + 1)),
    _wrap("to the opposite edge", lambda step: {*step.span} <= {0, 1, step.size - 1}),
    _jump("over a tile in a row", lambda step: step.span == (0, 2)),
    _jump("over a tile in a column", lambda step: step.span == (2, 0)),
    _jump("over a tile on a diagonal", lambda step: step.span == (2, 2)),
    _jump("of one row and two columns", lambda step: step.span == (1, 2)),
    _jump("of two rows and one column", lambda step: step.span == (2, 1)),
    _jump("over a tile", lambda step: max(step.span) == 2),
    _jump("across columns", lambda step: step.span[0] <= 1),
    _jump("across rows", lambda step: step.span[1] <= 1),
    _jump("to a tile that does not touch", lambda step: True, always=True),
    _reuse(", twice running", lambda step: step.offset == 0),
    _reuse(", by a step back", lambda step: step.path[-2:-1] == (step.tile,)),
    _reuse(", from further back", lambda step: step.tile not in step.path[-2:]),
    _reuse(", the first", lambda step: step.offset != 0 and step.tile == step.path[0]),
    _reuse(", by a return to it", lambda step: step.offset != 0),
    _reuse("", lambda step: True, always=True),
)


def _steps(path: Path, size: int) -> list[_Step]:
    return [_Step(path[:end], path[end], size) for end in range(1, len(path))]


def _spellings(word: str, letters: Letters, foul: _Foul, path: Path = ()) -> Iterator[Path]:
    """The paths that spell a word with at least one step of this foul, and break no other rule.

    It is a depth-first search in which a step may be either legal or this foul. In the recursion,
    `word` is what remains to be spelt after `path`.
    """
    size = size_of(letters)
    if not word and not all(step.is_legal for step in _steps(path, size)):
        yield path
    for tile, text in enumerate(letters):
        if word.startswith(text):
            step = _Step(path, tile, size)
            if not path or step.is_legal or foul.fits(step):
                yield from _spellings(word[len(text) :], letters, foul, (*path, tile))


def _continuations(path: Path, size: int, length: int) -> Iterator[Path]:
    """Every way to extend a path to `length` tiles by legal steps."""
    if len(path) >= length:
        yield path
        return
    for tile in neighbours(size)[path[-1]]:
        if tile not in path:
            yield from _continuations((*path, tile), size, length)


def path_cases(published: PublishedGrid, context: Context) -> PathCases:
    return _CaseFinder(published, context).cases()


class _CaseFinder:
    """Finds the cases of one puzzle. What is expected follows its file, not today's lists."""

    def __init__(self, published: PublishedGrid, context: Context) -> None:
        self._published = published
        self._grid = published.core
        self._letters = self._grid.letters
        self._size = self._grid.mode.size
        self._lexicon = published.lexicon(published.lexicon_version)
        self._vocabulary = context.vocabulary
        self._verdicts = published.words
        shortest = self._grid.mode.min_length
        words = [
            word
            for word in self._verdicts
            if word.isascii() and word.isalpha() and word.islower() and len(word) >= shortest
        ]
        # Listed words first, since a game that forgets the bonus list still takes those.
        self._words = sorted(
            words, key=lambda word: (self._verdicts[word] is Verdict.BONUS, len(word), word)
        )
        self._paths = solve(self._letters, Trie.of(self._words), shortest)
        self._legal_paths = [path for word in self._words for path in self._paths.get(word, ())]
        self._cases: dict[Path, PathCase] = {}

    def cases(self) -> PathCases:
        self._add_words()
        self._add_geometry()
        for foul in _FOULS:
            self._add_foul(foul)
        self._add_refused_words()
        return PathCases(json_rows(self._letters, self._grid.mode), list(self._cases.values()))

    def _accept(self, kind: str, why: str, paths: Iterable[Path]) -> None:
        """Adds a case for the first of these paths that does not have one yet, if there is any."""
        if path := next((path for path in paths if path not in self._cases), None):
            word = spelt(path, self._letters)
            self._cases[path] = PathCase(path, word, self._verdicts[word].value, why, kind)

    def _refuse(self, kind: str, why: str, path: Path) -> None:
        case = PathCase(path, spelt(path, self._letters), "refused", why, kind)
        self._cases.setdefault(path, case)

    def _add_words(self) -> None:
        """Adds paths to accept for each kind of word."""
        letters = self._letters
        legal_paths = self._legal_paths
        for verdict in (Verdict.LISTED, Verdict.BONUS):
            paths = (
                path for path in legal_paths if self._verdicts[spelt(path, letters)] is verdict
            )
            self._accept(verdict.value, f"A {verdict} word.", paths)
        by_length = sorted(legal_paths, key=lambda path: (len(spelt(path, letters)), len(path)))
        self._accept("shortest", "The shortest word.", by_length[:1])
        self._accept("longest", "The longest word.", by_length[-1:])
        self._accept(
            "featured", "The Word of the Day.", self._paths.get(self._grid.featured or "", ())
        )
        paths_of_one_word = next((paths for paths in self._paths.values() if len(paths) > 1), [])
        for path in paths_of_one_word[:2]:
            self._accept("other_path", "A word that has several paths counts by any.", [path])
        twice = (path for path in legal_paths if len({letters[tile] for tile in path}) < len(path))
        self._accept("repeat", "A letter twice, from two tiles.", twice)
        for tile, text in enumerate(letters):
            if len(text) > 1 or text == "q":
                why = f"{text.upper()} is one tile, of {counted(len(text), 'letter')}."
                through_it = [path for path in legal_paths if tile in path]
                self._accept("long_tile", why, sorted(through_it, key=len))

    def _add_geometry(self) -> None:
        """Adds paths to accept for each direction, corner and edge, and for each step in use."""
        size = self._size
        last = size**2 - 1
        steps = {path: _steps(path, size) for path in self._legal_paths}
        for shift, name in _DIRECTIONS.items():
            paths = (path for path in steps if any(step.shift == shift for step in steps[path]))
            self._accept("direction", f"A step {name}.", paths)
        corners = 0, size - 1, last - size + 1, last
        for tile, (end, verb) in itertools.product(corners, ((0, "starts"), (-1, "ends"))):
            why = f"It {verb} in the corner {place(tile, size)}."
            self._accept("corner", why, (path for path in steps if path[end] == tile))
        edges = {
            "top": range(size),
            "bottom": range(last - size + 1, last + 1),
            "left": range(0, last, size),
            "right": range(size - 1, last + 1, size),
        }
        for name, edge in edges.items():
            paths = (
                path
                for path in steps
                if any(a in edge and b in edge for a, b in itertools.pairwise(path))
            )
            self._accept("edge", f"A step along the {name} edge.", paths)
        # A game's table of neighbours can be wrong in one place, so cover every step that a word
        # takes. Long paths go first, since they cover the most steps with the fewest cases.
        taken = {pair for path in self._cases for pair in itertools.pairwise(path)}
        for path in sorted(steps, key=len, reverse=True):
            if new := sorted({*itertools.pairwise(path)} - taken):
                before, after = (place(tile, size) for tile in new[0])
                self._accept("step", f"A step from {before} to {after}.", [path])
                taken.update(new)

    def _add_foul(self, foul: _Foul) -> None:
        """Adds a path with this foul that spells an accepted word.

        If there is none and the foul must be shown, another real word will do, or else any path.
        """
        path = self._spelt_by(foul, self._words)
        remark = "The word is accepted, but not this way."
        if path is None and foul.is_always_shown:
            path = self._spelt_by(foul, self._other_words()) or self._any_path_by(foul)
            remark = "No accepted word can be spelt this way on this board."
        if path:
            step = next(step for step in _steps(path, self._size) if not step.is_legal)
            where = " to ".join(place(tile, self._size) for tile in (step.path[-1], step.tile))
            self._refuse(foul.kind, f"{foul.what}: {where}. {remark}", path)

    def _spelt_by(self, foul: _Foul, words: Iterable[str]) -> Path | None:
        for word in words:
            for path in _spellings(word, self._letters, foul):
                return path
        return None

    def _other_words(self) -> Iterator[str]:
        """Short, clean words made of the board's letters. A game's word list may have them."""
        on_board = set("".join(self._letters))
        shortest = self._grid.mode.min_length
        for word in self._lexicon.all_words():
            fits = shortest <= len(word) <= shortest + 2 and on_board.issuperset(word)
            if fits and self._vocabulary.is_well_known_and_clean(word):
                yield word

    def _any_path_by(self, foul: _Foul) -> Path:
        """A path that starts with this foul, and is long enough not to be refused as too short."""
        pairs = itertools.product(range(len(self._letters)), repeat=2)
        starts = ((a, b) for a, b in pairs if foul.fits(_Step((a,), b, self._size)))
        length = self._grid.mode.min_length
        return next(path for start in starts for path in _continuations(start, self._size, length))

    def _add_refused_words(self) -> None:
        """Adds paths that move legally, but whose words do not count."""
        shortest = self._grid.mode.min_length
        rude = self._vocabulary.rude
        pool = solve(self._letters, self._lexicon.trie, 1)
        # Rude words come last, so that they are used only where the board has nothing else.
        left_out = sorted(
            pool.keys() - self._verdicts.keys(), key=lambda word: (word in rude, -len(word), word)
        )
        short = [pool[word][0] for word in left_out if len(word) < shortest]
        short += [(tile,) for tile, text in enumerate(self._letters) if len(text) < shortest]
        if short:
            self._refuse("short", f"Too short: a word has at least {shortest} letters.", short[0])
        discards = self._published.discards
        refused = [word for word in left_out if len(word) >= shortest]
        for word in sorted(refused, key=lambda word: word not in discards)[:_MOST_DISCARDS]:
            why = "A discard" if word in discards else "Not in the file"
            self._refuse("discard", f"{why}, though the word list has it.", pool[word][0])
        near_words = {
            "the start of one": (path[:-1] for path in self._legal_paths),
            "one backwards": (path[::-1] for path in self._legal_paths),
            "one with a tile more": (
                longer
                for path in self._legal_paths
                for longer in _continuations(path, self._size, len(path) + 1)
            ),
        }
        for what, paths in near_words.items():
            for path in paths:
                word = spelt(path, self._letters)
                is_a_word = word in pool or word in self._verdicts or word in rude
                if len(word) >= shortest and not is_a_word:
                    self._refuse("not_a_word", f"Not a word, but {what}.", path)
                    break
