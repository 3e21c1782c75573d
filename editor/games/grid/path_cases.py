"""Paths that a game must accept and refuse on one grid, for the game's own test suite."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from editor.games.grid.published import PublishedGrid
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path, json_rows, neighbours, place, size_of, spelt
from editor.games.protocol import Context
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
        """In rows and columns."""
        (row, column), (to_row, to_column) = (
            divmod(tile, self.size) for tile in (self.path[-1], self.tile)
        )
        return to_row - row, to_column - column

    @property
    def span(self) -> tuple[int, int]:
        rows, columns = self.shift
        return abs(rows), abs(columns)

    @property
    def offset(self) -> int:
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

    kind: str
    what: str
    fits: Callable[[_Step], bool]
    is_always_shown: bool = False  # even if no accepted word can be spelt with it


def _jump(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("jump", f"A jump {what}", lambda step: step.is_jump and fits(step), always)


def _wrap(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("wrap", f"A wrap {what}", lambda step: step.is_jump and fits(step), always)


def _reuse(what: str, fits: Callable[[_Step], bool], *, always: bool = False) -> _Foul:
    return _Foul("reuse", f"A reused tile{what}", lambda s: s.is_reuse and fits(s), always)


# The narrow kinds come before the broad, which add a case only where they find another path.
_FOULS = (
    _wrap("from the end of a row to the start of the next", lambda s: s.offset == 1, always=True),
    _wrap("from the start of a row to the end of the one above", lambda s: s.offset == -1),
    _wrap("between the ends of one row", lambda s: s.span == (0, s.size - 1)),
    _wrap("between the ends of one column", lambda s: s.span == (s.size - 1, 0)),
    _wrap("round the side, on a diagonal", lambda s: abs(s.offset) == s.size + 1),
    _wrap("round the side", lambda s: abs(s.offset) in (1, s.size - 1, s.size + 1)),
    _wrap("to the opposite edge", lambda s: {*s.span} <= {0, 1, s.size - 1}),
    _jump("over a tile in a row", lambda s: s.span == (0, 2)),
    _jump("over a tile in a column", lambda s: s.span == (2, 0)),
    _jump("over a tile on a diagonal", lambda s: s.span == (2, 2)),
    _jump("of one row and two columns", lambda s: s.span == (1, 2)),
    _jump("of two rows and one column", lambda s: s.span == (2, 1)),
    _jump("over a tile", lambda s: max(s.span) == 2),
    _jump("across columns", lambda s: s.span[0] <= 1),
    _jump("across rows", lambda s: s.span[1] <= 1),
    _jump("to a tile that does not touch", lambda s: True, always=True),
    _reuse(", twice running", lambda s: s.offset == 0),
    _reuse(", by a step back", lambda s: s.path[-2:-1] == (s.tile,)),
    _reuse(", from further back", lambda s: s.tile not in s.path[-2:]),
    _reuse(", the first", lambda s: s.offset != 0 and s.tile == s.path[0]),
    _reuse(", by a return to it", lambda s: s.offset != 0),
    _reuse("", lambda s: True, always=True),
)


def _steps(path: Path, size: int) -> list[_Step]:
    return [_Step(path[:end], path[end], size) for end in range(1, len(path))]


def _spellings(word: str, letters: Letters, foul: _Foul, path: Path = ()) -> Iterator[Path]:
    """The paths that spell a word by this foul, and break no other rule."""
    size = size_of(letters)
    if not word and not all(step.is_legal for step in _steps(path, size)):
        yield path
    for tile, text in enumerate(letters):
        if word.startswith(text):
            step = _Step(path, tile, size)
            if not path or step.is_legal or foul.fits(step):
                yield from _spellings(word[len(text) :], letters, foul, (*path, tile))


def _continuations(path: Path, size: int, length: int) -> Iterator[Path]:
    if len(path) >= length:
        yield path
        return
    for tile in neighbours(size)[path[-1]]:
        if tile not in path:
            yield from _continuations((*path, tile), size, length)


def path_cases(published: PublishedGrid, context: Context) -> PathCases:
    return _Writer(published, context).cases()


class _Writer:
    """Finds the cases of one puzzle. What is expected follows its file, and never today's lists."""

    def __init__(self, published: PublishedGrid, context: Context) -> None:
        self._published, self._core = published, published.core
        self._letters, self._size = self._core.letters, self._core.mode.size
        self._lexicon, self._vocabulary = (
            published.lexicon(published.lexicon_version),
            context.vocabulary,
        )
        self._held = published.words
        words = sorted(w for w in self._held if w.isascii() and w.isalpha() and w.islower())
        # Listed words first, since a game that forgets the bonus list still takes those.
        self._words = sorted(words, key=lambda w: (self._held[w] is Verdict.BONUS, len(w)))
        self._words = [word for word in self._words if len(word) >= self._core.mode.min_length]
        self._paths = solve(self._letters, Trie.of(self._words), self._core.mode.min_length)
        self._sound = [path for word in self._words for path in self._paths.get(word, ())]
        self._found: dict[Path, PathCase] = {}

    def cases(self) -> PathCases:
        self._add_words()
        self._add_geometry()
        for foul in _FOULS:
            self._add_foul(foul)
        self._add_refused_words()
        return PathCases(json_rows(self._letters, self._core.mode), list(self._found.values()))

    def _accept(self, kind: str, why: str, paths: Iterable[Path]) -> None:
        """Adds the first of these paths that is no case yet. A small board may have none."""
        if path := next((path for path in paths if path not in self._found), None):
            word = spelt(path, self._letters)
            self._found[path] = PathCase(path, word, self._held[word].value, why, kind)

    def _refuse(self, kind: str, why: str, path: Path) -> None:
        case = PathCase(path, spelt(path, self._letters), "refused", why, kind)
        self._found.setdefault(path, case)

    def _add_words(self) -> None:
        letters, sound = self._letters, self._sound
        for verdict in (Verdict.LISTED, Verdict.BONUS):
            paths = (path for path in sound if self._held[spelt(path, letters)] is verdict)
            self._accept(verdict.value, f"A {verdict} word.", paths)
        by_length = sorted(sound, key=lambda path: (len(spelt(path, letters)), len(path)))
        self._accept("shortest", "The shortest word.", by_length[:1])
        self._accept("longest", "The longest word.", by_length[-1:])
        self._accept(
            "featured", "The Word of the Day.", self._paths.get(self._core.featured or "", ())
        )
        for path in next((paths for paths in self._paths.values() if len(paths) > 1), [])[:2]:
            self._accept("other_path", "A word that has several paths counts by any.", [path])
        twice = (path for path in sound if len({letters[tile] for tile in path}) < len(path))
        self._accept("repeat", "A letter twice, from two tiles.", twice)
        for tile, text in enumerate(letters):
            if len(text) > 1 or text == "q":
                why = f"{text.upper()} is one tile, of {counted(len(text), 'letter')}."
                self._accept("long_tile", why, sorted((p for p in sound if tile in p), key=len))

    def _add_geometry(self) -> None:
        size, last = self._size, self._size**2 - 1
        steps = {path: _steps(path, size) for path in self._sound}
        for shift, name in _DIRECTIONS.items():
            paths = (path for path in steps if any(s.shift == shift for s in steps[path]))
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
                p for p in steps if any(a in edge and b in edge for a, b in itertools.pairwise(p))
            )
            self._accept("edge", f"A step along the {name} edge.", paths)
        # A table of neighbours can be wrong in one place, so each step that a word uses is taken.
        taken = {pair for path in self._found for pair in itertools.pairwise(path)}
        for path in sorted(steps, key=len, reverse=True):
            if new := sorted({*itertools.pairwise(path)} - taken):
                before, after = (place(tile, size) for tile in new[0])
                self._accept("step", f"A step from {before} to {after}.", [path])
                taken.update(new)

    def _add_foul(self, foul: _Foul) -> None:
        path, remark = self._spelt_by(foul, self._words), "The word is accepted, but not this way."
        if path is None and foul.is_always_shown:
            path = self._spelt_by(foul, self._other_words()) or self._any_path_by(foul)
            remark = "No accepted word can be spelt so on this board."
        if path:
            step = next(step for step in _steps(path, self._size) if not step.is_legal)
            where = " to ".join(place(tile, self._size) for tile in (step.path[-1], step.tile))
            self._refuse(foul.kind, f"{foul.what}: {where}. {remark}", path)

    def _spelt_by(self, foul: _Foul, words: Iterable[str]) -> Path | None:
        return next((p for word in words for p in _spellings(word, self._letters, foul)), None)

    def _other_words(self) -> Iterator[str]:
        """Real words of the board's letters, which catch a game that asks the word list."""
        on_board, shortest = set("".join(self._letters)), self._core.mode.min_length
        for word in self._lexicon.all_words():
            fits = shortest <= len(word) <= shortest + 2 and on_board.issuperset(word)
            if fits and self._vocabulary.is_plain(word):
                yield word

    def _any_path_by(self, foul: _Foul) -> Path:
        pairs = itertools.product(range(len(self._letters)), repeat=2)
        starts = ((a, b) for a, b in pairs if foul.fits(_Step((a,), b, self._size)))
        length = self._core.mode.min_length
        return next(path for start in starts for path in _continuations(start, self._size, length))

    def _add_refused_words(self) -> None:
        """Adds sound paths whose words do not count."""
        letters, shortest, rude = self._letters, self._core.mode.min_length, self._vocabulary.rude
        pool = solve(letters, self._lexicon.trie, 1)
        left_out = sorted(pool.keys() - self._held.keys(), key=lambda w: (w in rude, -len(w), w))
        short = [pool[word][0] for word in left_out if len(word) < shortest]
        short += [(tile,) for tile, text in enumerate(letters) if len(text) < shortest]
        for path in short[:1]:
            self._refuse("short", f"Too short: a word has at least {shortest} letters.", path)
        discards, refused = self._published.discards, [w for w in left_out if len(w) >= shortest]
        for word in sorted(refused, key=lambda word: word not in discards)[:_MOST_DISCARDS]:
            why = "A discard" if word in discards else "Not in the file"
            self._refuse("discard", f"{why}, though the word list has it.", pool[word][0])
        near_words = {
            "the start of one": (path[:-1] for path in self._sound),
            "one backwards": (path[::-1] for path in self._sound),
            "one with a tile more": (
                longer
                for path in self._sound
                for longer in _continuations(path, self._size, len(path) + 1)
            ),
        }
        for what, paths in near_words.items():
            for path in paths:
                word = spelt(path, letters)
                if len(word) >= shortest and not (
                    word in pool or word in self._held or word in rude
                ):
                    self._refuse("not_a_word", f"Not a word, but {what}.", path)
                    break
