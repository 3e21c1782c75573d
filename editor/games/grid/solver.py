"""Finds every word of a trie on a board, with every path that spells it.

The search is depth-first, and walks the board and the trie together. From each tile it steps to a
touching, unused tile only if some word continues with that tile's letters. So it visits only the
paths that spell the start of a word: a few thousand, of the many millions that a board has.

Every board that is opened or verified is solved, so this is written for speed. A trie node is a bit
mask of the letters that can follow it (see `Trie`), and each tile has a mask of the letters around
it. One AND of the two tells whether a path can go any further.

A board with few different letters can have a huge number of such paths. The search then raises
`TooManyPaths`, and never returns a partial answer.
"""

from collections.abc import Sequence

from editor.games.grid.tiles import Path, neighbours, size_of
from editor.messages.errors import BadInput
from editor.words.trie import ENDS_WORD, LETTER_BITS, Trie

# A limit on the paths that start a word. A board of ordinary letters has a few thousand.
MOST_PATHS = 100_000
# A step onto a tile: its number, its first letter's bit, its letters, and those after the first.
# It is a plain tuple because the search unpacks it in its inner loop.
_Step = tuple[int, int, str, str]


class TooManyPaths(BadInput):
    def __init__(self) -> None:
        super().__init__(
            "too_many_paths",
            f"This board repeats its letters so much that over {MOST_PATHS:,} paths start a word, "
            "which is the limit. Give it more different letters.",
        )


def _layout(steps: list[_Step]) -> tuple[list[list[_Step]], list[int]]:
    """For each tile, the steps onward from it, and all of their first letters as one mask."""
    around, reach = [], []
    for others in neighbours(size_of(steps)):
        onward, mask = [], 0
        for other in others:
            onward.append(steps[other])
            mask |= steps[other][1]
        around.append(onward)
        reach.append(mask)
    return around, reach


def solve(letters: Sequence[str], trie: Trie, min_length: int) -> dict[str, list[Path]]:
    """Each word with all of its paths, lowest tile numbers first. Raises TooManyPaths.

    No path goes through an empty tile.
    """
    steps = [
        (tile, LETTER_BITS.get(text[0], 0), text, text[1:]) for tile, text in enumerate(letters)
    ]
    masks, first_child = trie.masks, trie.first_child
    around, reach = _layout(steps)
    found: dict[str, list[Path]] = {}
    paths_left = MOST_PATHS

    def walk(choices: list[_Step], mask: int, first: int, word: str, path: Path) -> None:
        """Tries each choice after `path`. `mask` and `first` are the trie's node for `word`."""
        nonlocal paths_left, walk  # `walk` is named so that linters accept the `del` below.
        for tile, bit, text, rest in choices:
            if mask & bit and tile not in path:
                # A node's children are in letter order, so count the letters below this one.
                child = first + (mask & (bit - 1)).bit_count()
                if rest:  # a long tile, such as QU
                    child = _below(trie, child, rest)
                    if not child:
                        continue
                paths_left -= 1
                if paths_left < 0:
                    raise TooManyPaths
                onward = masks[child]
                # ENDS_WORD is the highest bit, so a comparison tests it.
                if onward >= ENDS_WORD and len(word + text) >= min_length:
                    found.setdefault(word + text, []).append((*path, tile))
                if onward & reach[tile]:
                    walk(around[tile], onward, first_child[child], word + text, (*path, tile))

    try:
        walk(steps, masks[0], first_child[0], "", ())
    finally:
        # `walk` refers to itself. That cycle would hold every path until garbage is collected.
        del walk
    return found


def _below(trie: Trie, node: int, letters: str) -> int:
    """The node that these letters lead to from another, or 0 if no word goes that way."""
    for letter in letters:
        bit, mask = LETTER_BITS[letter], trie.masks[node]
        if not mask & bit:
            return 0
        node = trie.first_child[node] + (mask & (bit - 1)).bit_count()
    return node
