"""Lays chosen words on an empty board, sharing tiles where it can."""

from collections.abc import Iterable
from random import Random

from editor.games.grid.tiles import Path, neighbours

_MOST_STEPS = 300


def plant(words: Iterable[str], size: int, random: Random) -> dict[int, str] | None:
    """The letter on each tile that the words use, or None if this try did not fit them."""
    planted: dict[int, str] = {}
    for word in words:
        path = _path_for(word, planted, size, random)
        if path is None:
            return None
        planted.update(zip(path, word, strict=True))
    return planted


def _path_for(word: str, planted: dict[int, str], size: int, random: Random) -> Path | None:
    """Of the paths that a short search meets, one that takes the fewest empty tiles."""
    touching, best, fewest = neighbours(size), None, size * size + 1
    least_possible = len(set(word) - set(planted.values())) if planted else len(word)
    waiting: list[tuple[Path, int]] = [((), 0)]
    for _ in range(_MOST_STEPS):
        if not waiting or fewest <= least_possible:
            break
        path, taken = waiting.pop()
        if taken >= fewest:
            continue
        if len(path) == len(word):
            best, fewest = path, taken
            continue
        choices = [t for t in (touching[path[-1]] if path else range(size * size)) if t not in path]
        empty = [tile for tile in choices if tile not in planted]
        random.shuffle(empty)
        waiting += [((*path, tile), taken + 1) for tile in empty]
        waiting += [((*path, t), taken) for t in choices if planted.get(t) == word[len(path)]]
    return best
