"""Finds every word of a trie on a board, with every path that spells it.

The search is depth-first, and walks the board and the trie together. From each tile it steps to a
touching, unused tile only if some word continues with that tile's letters. So it visits only the
paths that spell the start of a word: a few thousand, of the many millions that a board has.

The generator solves thousands of boards, so `_search` is written for speed. A trie node is a bit
mask of the letters that can follow it (see `Trie`), and each tile has a mask of the letters around
it. One AND of the two tells whether a path can go any further.

A board with few different letters can have a huge number of such paths. The search then raises
`TooManyPaths`, and never returns a partial answer.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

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


def _steps(letters: Sequence[str]) -> list[list[_Step]]:
    """For each tile, the ways to step onto it: one, until `solve_each_letter` makes it a blank."""
    return [[(tile, LETTER_BITS[text[0]], text, text[1:])] for tile, text in enumerate(letters)]


def _layout(steps: list[list[_Step]]) -> tuple[list[list[_Step]], list[int]]:
    """For each tile, the steps onward from it, and all of their first letters as one mask."""
    around, reach = [], []
    for others in neighbours(size_of(steps)):
        onward, mask = [], 0
        for other in others:
            for step in steps[other]:
                onward.append(step)
                mask |= step[1]
        around.append(onward)
        reach.append(mask)
    return around, reach


def solve(letters: Sequence[str], trie: Trie, min_length: int) -> dict[str, list[Path]]:
    """Each word with all of its paths, lowest tile numbers first. Raises TooManyPaths."""
    return _search(_steps(letters), trie, min_length)


def solve_each_letter(
    letters: Sequence[str], blank: int, trie: Trie, min_length: int, long_tiles: Iterable[str] = ()
) -> dict[str, set[str]]:
    """For each letter, the words that the board would have with that letter on the tile `blank`.

    One search treats the tile as a blank that can be any letter, which costs about a fifth of 26
    searches. A path through the blank counts for the letter that its word has there, and any other
    path counts for every letter. Each of `long_tiles` is tried too, by a search of its own.
    """
    steps = _steps(letters)
    steps[blank] = [(blank, bit, letter, "") for letter, bit in LETTER_BITS.items()]
    through: dict[str, set[str]] = defaultdict(set)
    elsewhere: set[str] = set()
    for word, paths in _search(steps, trie, min_length).items():
        for path in paths:
            if blank in path:
                before = sum(len(letters[tile]) for tile in path[: path.index(blank)])
                through[word[before]].add(word)
            else:
                elsewhere.add(word)
    words = {letter: elsewhere | through[letter] for letter in LETTER_BITS}
    for long_tile in long_tiles:
        changed = [*letters[:blank], long_tile, *letters[blank + 1 :]]
        words[long_tile] = set(solve(changed, trie, min_length))
    return words


def _search(steps: list[list[_Step]], trie: Trie, min_length: int) -> dict[str, list[Path]]:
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
        walk([step for tile in steps for step in tile], masks[0], first_child[0], "", ())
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
