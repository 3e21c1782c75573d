"""Traces one word with no help from the solver, and says why it fails when it does."""

from itertools import pairwise

from editor.games.grid.modes import GridMode
from editor.games.grid.tiles import Path, neighbours, size_of
from editor.games.protocol import Explanation
from editor.words.lexicon import Lexicon

# No real word comes near this; it bounds nonsense such as twenty A's on a board of A's.
_MOST_STEPS = 50_000


def is_path_of(word: str, path: Path, letters: str) -> bool:
    touching = neighbours(size_of(letters))
    return (
        all(0 <= tile < len(letters) for tile in path)
        and "".join(letters[tile] for tile in path) == word
        and len(set(path)) == len(path)
        and all(after in touching[before] for before, after in pairwise(path))
    )


def longest_attempt(word: str, letters: str) -> Path:
    """A path for the word, or for as much of its start as can be traced."""
    touching = neighbours(size_of(letters))
    best: Path = ()
    waiting: list[Path] = [()]
    for _ in range(_MOST_STEPS):
        if not waiting:
            break
        path = waiting.pop()
        best = max(best, path, key=len)
        if len(path) == len(word):
            break
        choices = touching[path[-1]] if path else range(len(letters))
        wanted = word[len(path)]
        waiting += [(*path, t) for t in reversed(choices) if letters[t] == wanted and t not in path]
    return best


def _traceable_with_reuse(word: str, letters: str) -> bool:
    touching = neighbours(size_of(letters))
    reachable = set(range(len(letters)))
    for letter in word:
        here = {tile for tile in reachable if letters[tile] == letter}
        reachable = here.union(*(touching[tile] for tile in here))
    return bool(reachable)


def obstacle(word: str, letters: str, mode: GridMode, lexicon: Lexicon) -> Explanation | None:
    """The first reason that a word is not in the board's pool, or None if it is."""
    shown = word.upper()
    if not (word.isascii() and word.isalpha()):
        message = "A word has only the letters A to Z, never a hyphen, apostrophe, space or digit."
        return Explanation("not_letters", message)
    if len(word) < mode.min_length:
        message = f"{shown} is too short: {mode.label} needs at least {mode.min_length} letters."
        return Explanation("too_short", message)
    if missing := [letter for letter in word if letter not in letters]:
        message = f"{shown} needs {missing[0].upper()}, which is not on the board."
        return Explanation("missing_letter", message)
    traced = len(longest_attempt(word, letters))
    if traced < len(word):
        start, stuck = shown[:traced], shown[traced]
        if _traceable_with_reuse(word, letters):
            message = (
                f"{shown} would use a tile twice: after {start}, no unused {stuck} is in reach."
            )
            return Explanation("reuses_tile", message)
        message = f"{shown} stops after {start}: no unused {stuck} touches that {start[-1]}."
        return Explanation("not_adjacent", message)
    if word not in lexicon:
        return Explanation("not_in_lexicon", f"{shown} can be traced, but is not in the word list.")
    return None
