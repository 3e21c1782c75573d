"""Finds every word of a trie on a board."""

from collections import defaultdict

from editor.games.grid.tiles import Path, neighbours, size_of
from editor.words.trie import ENDS_WORD, LETTER_BITS, Trie

_Step = tuple[int, int, str]  # a tile, its letter's bit, and its letter


def _layout(letters: str, steps: list[list[_Step]]) -> tuple[list[list[_Step]], list[int]]:
    """For each tile, the steps onward from it, and all of their letters as one mask."""
    around, reach = [], []
    for others in neighbours(size_of(letters)):
        onward, mask = [], 0
        for other in others:
            for step in steps[other]:
                onward.append(step)
                mask |= step[1]
        around.append(onward)
        reach.append(mask)
    return around, reach


def solve(letters: str, trie: Trie, min_length: int) -> dict[str, list[Path]]:
    """Each word with all of its paths, lowest tile numbers first."""
    steps = [[(tile, LETTER_BITS[letter], letter)] for tile, letter in enumerate(letters)]
    return _search(letters, steps, trie, min_length)


def solve_each_letter(letters: str, blank: int, trie: Trie, min_length: int) -> dict[str, set[str]]:
    """The words with each letter in turn on one tile, for a fifth of the cost of 26 solves."""
    steps = [[(tile, LETTER_BITS[letter], letter)] for tile, letter in enumerate(letters)]
    steps[blank] = [(blank, bit, letter) for letter, bit in LETTER_BITS.items()]
    through: dict[str, set[str]] = defaultdict(set)
    elsewhere: set[str] = set()
    for word, paths in _search(letters, steps, trie, min_length).items():
        for path in paths:
            (through[word[path.index(blank)]] if blank in path else elsewhere).add(word)
    return {letter: elsewhere | through[letter] for letter in LETTER_BITS}


def _search(
    letters: str, steps: list[list[_Step]], trie: Trie, min_length: int
) -> dict[str, list[Path]]:
    masks, first_child = trie.masks, trie.first_child
    around, reach = _layout(letters, steps)
    found: dict[str, list[Path]] = {}

    def walk(choices: list[_Step], mask: int, first: int, word: str, path: Path) -> None:
        for tile, bit, letter in choices:
            if mask & bit and tile not in path:
                child = first + (mask & (bit - 1)).bit_count()
                onward = masks[child]
                if onward >= ENDS_WORD and len(path) + 1 >= min_length:
                    found.setdefault(word + letter, []).append((*path, tile))
                if onward & reach[tile]:
                    walk(around[tile], onward, first_child[child], word + letter, (*path, tile))

    walk([step for tile in steps for step in tile], masks[0], first_child[0], "", ())
    return found
