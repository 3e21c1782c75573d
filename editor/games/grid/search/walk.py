"""Finds the words on many boards at once, with NumPy.

`solver` follows one path at a time. Here every path of every board takes its next step together,
so that the work is a few array operations for each letter of the longest word. The paths that are
still alive are held as parallel arrays, in `_Paths`.

A board may have one blank tile, which stands for every letter. A path through it splits into one
for each letter that can come next, and remembers which. That scores all 26 boards for about four
times the work of one, since the paths that avoid the tile are shared.

Boards are arrays of tile codes (see `Alphabet`). For walking, they are laid end to end in one row
of *cells*, with a border of empty cells, so that a step in any direction is a fixed offset.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.games.grid.difficulty import step_strains
from editor.games.grid.solver import MOST_PATHS, TooManyPaths
from editor.games.grid.tiles import DIRECTIONS, EMPTY, Letters, size_of, tiles_in
from editor.words.trie import ENDS_WORD
from editor.words.verdict import Audience
from editor.words.vocabulary import WordSet

Ints = NDArray[np.integer[Any]]

LETTERS = 26  # Their codes are 0 to 25.
NO_LETTER = 26  # the code of an empty tile
BLANK = 27
_ANY_LETTER = ENDS_WORD - 1
# What a step needs and what a path allows are both 64 bits: one for each letter, then one for each
# tile. So a single test shows that the trie has the letter and that the tile is still unused.
_FIRST_TILE_BIT = LETTERS
_EVERY_TILE = (1 << 36) - 1 << _FIRST_TILE_BIT
_IMPOSSIBLE = 1 << 62  # No path allows this.
_NO_HEADING = len(DIRECTIONS)  # of a path of one tile
_MOST_PATHS_AT_ONCE = 30 * MOST_PATHS  # keeps a board of one repeated letter from filling memory


class Alphabet:
    """Turns tiles into codes and back. The long tiles have the codes after BLANK."""

    def __init__(self, long_tiles: Iterable[str] = ()) -> None:
        self.long_tiles = sorted(set(long_tiles))
        self.tiles = (*ascii_lowercase, EMPTY, "*", *self.long_tiles)
        self._codes = {tile: code for code, tile in enumerate(self.tiles)}
        # Row n has the trie's bit for each tile's nth letter, or 0 if it has none.
        self.letter_bits = np.zeros((max(map(len, self.tiles)), len(self.tiles)), dtype=np.int32)
        for code, tile in enumerate(self.tiles):
            for position, letter in enumerate(tile if tile.isalpha() else ""):
                self.letter_bits[position, code] = 1 << self._codes[letter]

    def encode(self, tiles: Iterable[str]) -> bytes:
        return bytes(self._codes[tile] for tile in tiles)

    def spell(self, word: str) -> bytes:
        """A word's codes, with a long tile wherever it has one's letters."""
        return self.encode(tiles_in(word, self.long_tiles) if self.long_tiles else word)

    def decode(self, codes: Iterable[int]) -> Letters:
        return tuple(self.tiles[code] for code in codes)


def as_array(boards: Sequence[bytes]) -> Ints:
    """Encoded boards as an array with a row for each."""
    return np.frombuffer(b"".join(boards), dtype=np.uint8).reshape(len(boards), -1).copy()


class WordIndex:
    """A set of words as arrays to walk. Each word has a number, which is its place in `words`."""

    def __init__(self, word_set: WordSet) -> None:
        # A last node is added, with no children, for a path that a long tile has ended.
        self.masks = np.append(np.asarray(word_set.trie.masks), 0).astype(np.int32)
        self.first_child = np.append(np.asarray(word_set.trie.first_child), 0).astype(np.int32)
        self.dead_end = len(self.masks) - 1
        # The trie numbers its nodes by length and then alphabetically, so its words go that way.
        self.words = sorted(word_set.words, key=len)
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self._spellings = np.array(self.words, dtype=bytes)
        self.word_at = np.cumsum(self.masks >= ENDS_WORD, dtype=np.int32) - 1
        self.letter_at = np.zeros(len(self.masks), dtype=np.int8)  # the last of a node's prefix
        for letter in range(LETTERS):
            parents = np.flatnonzero(self.masks & 1 << letter)
            self.letter_at[self.child(parents, 1 << letter)] = letter

    def numbers_of(self, words: Iterable[str]) -> Ints:
        """The numbers of those of these words that it has."""
        numbers = np.fromiter(map(self.numbers.get, words, repeat(-1)), dtype=np.int64)
        return numbers[numbers >= 0]

    def letter_counts(self, numbers: Ints) -> Ints:
        """How many of each letter these words have: a row of 26 for each."""
        characters = self._spellings[numbers].view(np.uint8).reshape(len(numbers), -1)
        row, column = np.nonzero(characters)  # Short words are padded with zeros.
        places = row * LETTERS + characters[row, column] - ord("a")
        counts = np.bincount(places, minlength=len(numbers) * LETTERS)
        return counts.reshape(-1, LETTERS).astype(np.int8)

    def child(self, node: Ints, letter_bit: Ints | int) -> Ints:
        """The node after each of these, by a letter that can follow it."""
        letters_before = np.bitwise_count(self.masks.take(node) & letter_bit - 1)
        children: Ints = self.first_child.take(node) + letters_before
        return children

    def children(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Every child of these nodes: the position of its parent among them, and the child."""
        counts = np.bitwise_count(self.masks.take(nodes) & _ANY_LETTER).astype(np.int64)
        parents = np.repeat(np.arange(len(nodes)), counts)
        # A node's children are consecutive, both in the trie and in the result.
        shifts = self.first_child.take(nodes) - (np.cumsum(counts) - counts)
        return parents, shifts.take(parents) + np.arange(len(parents))


class Finds(NamedTuple):
    """Every path that spells a word. Each array has one item for each path."""

    board: Ints  # its row in the batch
    blank_letter: Ints  # the letter that it needs on the blank, or NO_LETTER if it avoids the blank
    word: Ints
    tiles: Ints  # a bit for each tile that it uses
    strain: Ints  # see `difficulty`


class _Paths(NamedTuple):
    cell: Ints  # where it has got to
    node: Ints
    unused: Ints  # the tiles that it may still take, as bits from _FIRST_TILE_BIT on
    heading: Ints  # the direction of its last step
    strain: Ints
    blank_letter: Ints


class _Cells:
    """A batch of boards, laid out for walking. Each array has one item for each cell."""

    def __init__(self, boards: Ints, alphabet: Alphabet) -> None:
        size = size_of(boards[0])
        width = size + 2
        self.per_board = width * width
        self.offsets = np.array([down * width + across for down, across in DIRECTIONS])
        codes = np.full((len(boards), width, width), NO_LETTER)
        codes[:, 1:-1, 1:-1] = boards.reshape(-1, size, size)
        tile_bits = np.zeros(codes.shape, dtype=np.int64)
        tile_bits[:, 1:-1, 1:-1] = 1 << _FIRST_TILE_BIT + np.arange(size * size).reshape(size, size)
        self.tile_bit = tile_bits.ravel()
        self.letter_bit, *self.later_letter_bits = alphabet.letter_bits[:, codes.ravel()]
        self.blanks = np.flatnonzero(codes.ravel() == BLANK)

        needs = np.where(self.letter_bit != 0, self.letter_bit | self.tile_bit, _IMPOSSIBLE)
        around = np.arange(codes.size)[:, None] + self.offsets
        self.needs_around = needs.take(around, mode="clip")  # Only borders are clipped.
        self.letters_around = np.zeros(codes.size, dtype=np.int32)
        for offset in self.offsets:
            self.letters_around |= np.roll(self.letter_bit, -offset)
        # For the cells that touch a blank: that tile's bit, and the direction to it.
        self.blank_bit = np.zeros(codes.size, dtype=np.int64)
        self.way_to_blank = np.zeros(codes.size, dtype=np.int64)
        beside_blanks = self.blanks[:, None] - self.offsets
        self.blank_bit[beside_blanks] = self.tile_bit[self.blanks, None]
        self.way_to_blank[beside_blanks] = np.arange(len(DIRECTIONS))


def find_words(
    boards: Ints, index: WordIndex, alphabet: Alphabet, audience: Audience = Audience.GENERAL
) -> Finds:
    """Every path on these boards that spells a word of the index. Raises TooManyPaths."""
    cells = _Cells(boards, alphabet)
    strains = np.array(step_strains(audience), dtype=np.int16).ravel()
    paths = _first_steps(cells, index)
    found = []
    while True:
        paths = _through_long_tiles(paths, cells, index)
        masks = index.masks.take(paths.node)
        # ENDS_WORD is the highest bit, so a comparison tests it.
        ended = np.flatnonzero(masks >= ENDS_WORD)
        found.append([array.take(ended) for array in paths])
        if not len(masks):
            break
        if len(masks) > _MOST_PATHS_AT_ONCE:
            raise TooManyPaths
        paths = _next_steps(paths, masks & _ANY_LETTER, cells, index, strains)
    words = _Paths(*map(np.concatenate, zip(*found, strict=True)))
    return Finds(
        board=words.cell // cells.per_board,
        blank_letter=words.blank_letter,
        word=index.word_at.take(words.node),
        tiles=(words.unused ^ _EVERY_TILE) >> _FIRST_TILE_BIT,
        strain=words.strain,
    )


def _first_steps(cells: _Cells, index: WordIndex) -> _Paths:
    """A path of one tile for each letter that starts a word, on its own tile or on a blank."""
    lettered = np.flatnonzero(cells.letter_bit & index.masks[0])
    nodes = index.child(np.zeros_like(lettered), cells.letter_bit.take(lettered))
    which_blank, blank_nodes = index.children(np.zeros_like(cells.blanks))
    cell = np.concatenate([lettered, cells.blanks.take(which_blank)])
    no_letters = np.full(len(lettered), NO_LETTER, dtype=np.int8)
    return _Paths(
        cell=cell,
        node=np.concatenate([nodes, blank_nodes]),
        unused=_EVERY_TILE ^ cells.tile_bit.take(cell),
        heading=np.full(len(cell), _NO_HEADING),
        strain=np.zeros(len(cell), dtype=np.int16),
        blank_letter=np.concatenate([no_letters, index.letter_at.take(blank_nodes)]),
    )


def _next_steps(
    paths: _Paths, next_letters: Ints, cells: _Cells, index: WordIndex, strains: Ints
) -> _Paths:
    """Every way to make these paths one tile longer. `parent` is the path that each grows from."""
    # About half of the paths have no letter beside them that they can use, so leave those out.
    live = np.flatnonzero((next_letters & cells.letters_around.take(paths.cell)) != 0)
    forbidden = ~(next_letters.take(live) | paths.unused.take(live))
    needs = cells.needs_around.take(paths.cell.take(live), axis=0).ravel()
    steps = np.flatnonzero((needs & forbidden.repeat(8)) == 0)  # eight for each live path
    parent, heading = live.take(steps >> 3), steps & 7
    node = index.child(paths.node.take(parent), needs.take(steps) & _ANY_LETTER)
    blank_letter = paths.blank_letter.take(parent)

    if len(cells.blanks):
        beside = np.flatnonzero((cells.blank_bit.take(paths.cell) & paths.unused) != 0)
        which, children = index.children(paths.node.take(beside))
        onto_blank = beside.take(which)
        parent = np.concatenate([parent, onto_blank])
        heading = np.concatenate([heading, cells.way_to_blank.take(paths.cell.take(onto_blank))])
        node = np.concatenate([node, children])
        blank_letter = np.concatenate([blank_letter, index.letter_at.take(children)])

    cell = paths.cell.take(parent) + cells.offsets.take(heading)
    return _Paths(
        cell=cell,
        node=node,
        unused=paths.unused.take(parent) ^ cells.tile_bit.take(cell),
        heading=heading,
        strain=paths.strain.take(parent) + strains.take(paths.heading.take(parent) * 8 + heading),
        blank_letter=blank_letter,
    )


def _through_long_tiles(paths: _Paths, cells: _Cells, index: WordIndex) -> _Paths:
    """Takes each path that has just stepped onto a long tile through the rest of its letters."""
    node = paths.node
    for letter_bits in cells.later_letter_bits:
        bit = letter_bits.take(paths.cell)
        onward = np.where(index.masks.take(node) & bit, index.child(node, bit), index.dead_end)
        node = np.where(bit != 0, onward, node)
    return paths._replace(node=node)
