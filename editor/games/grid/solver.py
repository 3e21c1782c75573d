"""Finds every word of a trie on a board."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from editor.games.grid.tiles import Path, neighbours, size_of
from editor.messages.errors import BadInput
from editor.words.trie import ENDS_WORD, LETTER_BITS, Trie

# A limit on the paths that start a word. A board of ordinary letters has a few thousand.
MOST_PATHS = 100_000
_Step = tuple[int, int, str, str]  # a tile, its first letter's bit, its letters, and all but that


class TooManyPaths(BadInput):
    def __init__(self) -> None:
        super().__init__(
            "too_many_paths",
            f"This board repeats its letters so much that over {MOST_PATHS:,} paths start a word, "
            "which is the limit. Give it more different letters.",
        )


def _steps(letters: Sequence[str]) -> list[list[_Step]]:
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
    """The words with each letter in turn on one tile, for a fifth of the cost of 26 solves."""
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
    return {letter: elsewhere | through[letter] for letter in LETTER_BITS} | {
        tile: set(solve([*letters[:blank], tile, *letters[blank + 1 :]], trie, min_length))
        for tile in long_tiles
    }


def _search(steps: list[list[_Step]], trie: Trie, min_length: int) -> dict[str, list[Path]]:
    masks, first_child = trie.masks, trie.first_child
    around, reach = _layout(steps)
    found: dict[str, list[Path]] = {}
    paths_left = MOST_PATHS

    def walk(choices: list[_Step], mask: int, first: int, word: str, path: Path) -> None:
        nonlocal paths_left, walk
        for tile, bit, text, rest in choices:
            if mask & bit and tile not in path:
                child = first + (mask & (bit - 1)).bit_count()
                if rest and not (child := _below(trie, child, rest)):
                    continue
                paths_left -= 1
                if paths_left < 0:
                    raise TooManyPaths
                onward = masks[child]
                if onward >= ENDS_WORD and len(word + text) >= min_length:
                    found.setdefault(word + text, []).append((*path, tile))
                if onward & reach[tile]:
                    walk(around[tile], onward, first_child[child], word + text, (*path, tile))

    try:
        walk([step for tile in steps for step in tile], masks[0], first_child[0], "", ())
    finally:
        del walk  # It refers to itself, and would hold every path until the next collection.
    return found


def _below(trie: Trie, node: int, letters: str) -> int:
    """The node that these letters lead to from another, or 0 if no word goes that way."""
    for letter in letters:
        bit, mask = LETTER_BITS[letter], trie.masks[node]
        if not mask & bit:
            return 0
        node = trie.first_child[node] + (mask & (bit - 1)).bit_count()
    return node
