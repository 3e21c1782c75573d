"""Finds every word of a trie on a board."""

from editor.games.grid.tiles import Path, neighbours, size_of
from editor.words.trie import ENDS_WORD, LETTER_BITS, Trie


def solve(letters: str, trie: Trie, min_length: int) -> dict[str, list[Path]]:
    """Each word with all of its paths, lowest tile numbers first."""
    masks, first_child = trie.masks, trie.first_child
    steps = [(tile, LETTER_BITS[letter], letter) for tile, letter in enumerate(letters)]
    around = [[steps[other] for other in others] for others in neighbours(size_of(letters))]
    found: dict[str, list[Path]] = {}

    def walk(choices: list[tuple[int, int, str]], node: int, word: str, path: Path) -> None:
        mask = masks[node]
        if mask & ENDS_WORD and len(path) >= min_length:
            found.setdefault(word, []).append(path)
        for tile, bit, letter in choices:
            if mask & bit and tile not in path:
                child = first_child[node] + (mask & (bit - 1)).bit_count()
                walk(around[tile], child, word + letter, (*path, tile))

    walk(steps, 0, "", ())
    return found
