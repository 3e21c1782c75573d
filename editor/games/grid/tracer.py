"""Traces one word with no help from the solver, and says why it fails when it does."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from editor.games.grid.modes import GridMode
from editor.games.grid.tiles import Path, neighbours, place, size_of, spelt
from editor.games.published import Blame, Drawing, Explanation
from editor.messages.phrases import some_words
from editor.words.lexicon import Lexicon

# No real word comes near this; it bounds nonsense such as twenty A's on a board of A's.
_MOST_STEPS = 50_000
_BETWEEN = r"[\s,;/>→–—-]"
_NAMED_TILES = re.compile(rf"(?:[a-f][1-6]{_BETWEEN}*)+")
_NUMBERED_TILES = re.compile(rf"[\[(]?[0-9]{{1,2}}(?:{_BETWEEN}+[0-9]{{1,2}})+[\])]?")


@dataclass(frozen=True)
class GridDrawing(Drawing):
    marked: Sequence[int] = ()  # tiles to point out
    stuck: str = ""  # the letter that the path cannot go on to


def is_path_of(word: str, path: Path, letters: Sequence[str]) -> bool:
    touching = neighbours(size_of(letters))
    return (
        all(0 <= tile < len(letters) for tile in path)
        and spelt(path, letters) == word
        and len(set(path)) == len(path)
        and all(after in touching[before] for before, after in pairwise(path))
    )


def read_path(text: str, size: int) -> Path | None:
    """The path in text such as "a1-b2-c2", or "0, 5, 6" as programs count. None if it is not one.

    A tile that the board lacks is given a number past the last.
    """
    if _NUMBERED_TILES.fullmatch(text):
        return tuple(map(int, re.findall("[0-9]+", text)))
    if not _NAMED_TILES.fullmatch(text):
        return None
    tiles = {place(tile, size).lower(): tile for tile in range(size * size)}
    return tuple(tiles.get(name, len(tiles)) for name in re.findall("[a-f][1-6]", text))


def foul_in(path: Path, letters: Sequence[str]) -> Explanation | None:
    """The first step of a player's own path that breaks a rule, if any does."""
    size = size_of(letters)
    if max(path) >= len(letters):
        message = f"That path leaves the board, which runs from A1 to {place(size**2 - 1, size)}."
        return Explanation("off_the_board", message)
    for end, (before, tile) in enumerate(pairwise(path), 1):
        drawing = GridDrawing([path[:end]], [tile], letters[tile].upper())
        if tile in path[:end]:
            message = f"That path uses {_described(tile, letters)} twice, which no word may."
            return Explanation("reuses_tile", message, drawing=drawing)
        if tile not in neighbours(size)[before]:
            one, other = _described(before, letters), _described(tile, letters)
            message = f"That path jumps: {one} does not touch {other}."
            return Explanation("not_adjacent", message, drawing=drawing)
    return None


def _described(tile: int, letters: Sequence[str]) -> str:
    """A tile as a player can find it, whose board has no names on its tiles."""
    row, column = divmod(tile, size_of(letters))
    return f"the {letters[tile].upper()} in row {row + 1}, column {column + 1}"


def stepped(path: Path, tile: int, letters: Sequence[str]) -> Path | None:
    """A player's path after a move to this tile: on, or back to it. None if it is out of reach."""
    if tile in path:
        return path[: path.index(tile) + 1]
    return (*path, tile) if not path or tile in neighbours(size_of(letters))[path[-1]] else None


def longest_attempt(word: str, letters: Sequence[str]) -> Path:
    """A path for the word, or for as much of its start as can be traced."""
    touching = neighbours(size_of(letters))
    best: Path = ()
    furthest = 0
    waiting: list[tuple[Path, int]] = [((), 0)]  # each path, and how many letters it spells
    for _ in range(_MOST_STEPS):
        if not waiting or furthest == len(word):
            break
        path, done = waiting.pop()
        if done > furthest:
            best, furthest = path, done
        choices = touching[path[-1]] if path else range(len(letters))
        waiting += [
            ((*path, tile), done + len(letters[tile]))
            for tile in reversed(choices)
            if word.startswith(letters[tile], done) and tile not in path
        ]
    return best


def _traceable_with_reuse(word: str, letters: Sequence[str]) -> bool:
    touching = neighbours(size_of(letters))
    reachable = defaultdict(set, {0: set(range(len(letters)))})  # by the letters spelt so far
    for done in range(len(word)):
        for tile in reachable[done]:
            if word.startswith(letters[tile], done):
                reachable[done + len(letters[tile])].update(touching[tile], [tile])
    return bool(reachable[len(word)])


def misshapen(word: str, mode: GridMode) -> Explanation | None:
    """The reason that no board of this mode could take the word, if there is one."""
    if not (word.isascii() and word.isalpha()):
        message = "A word has only the letters A to Z, never a hyphen, apostrophe, space or digit."
        return Explanation("not_letters", message)
    if len(word) < mode.min_length:
        needs = f"{mode.label} needs at least {mode.min_length} letters"
        return Explanation("too_short", f"{word.upper()} is too short: {needs}.")
    return None


def obstacle(
    word: str, letters: Sequence[str], mode: GridMode, lexicon: Lexicon | None
) -> Explanation | None:
    """The first reason that a word is not in the pool, if any. With no lexicon, all are words."""
    if flaw := misshapen(word, mode):
        return flaw
    shown = word.upper()
    attempt = longest_attempt(word, letters)
    traced = len(spelt(attempt, letters))
    if traced == len(word):
        if lexicon is None or word in lexicon:
            return None
        message = f"{shown} can be traced, but is not in the word list that this puzzle uses."
        return Explanation(
            "not_in_lexicon", message, Blame.NOT_A_WORD, drawing=GridDrawing([attempt])
        )
    start, stuck = shown[:traced], shown[traced]
    wanted = [tile for tile, letter in enumerate(letters) if word[traced] in letter]
    drawing = GridDrawing([attempt], wanted, stuck)
    on_board = "".join(letters)
    if missing := [letter.upper() for letter in dict.fromkeys(word) if letter not in on_board]:
        lacking = some_words(missing, len(missing))
        message = f"{shown} needs {lacking}, and there is no {' or '.join(missing)} on the board."
        only_q = " Q is a tile by itself, with no U on it." * (
            "U" in missing and "qu" in word and "q" in letters
        )
        return Explanation("missing_letter", message + only_q, drawing=drawing)
    if not any(word.startswith(letters[tile], traced) for tile in wanted):
        long = letters[wanted[0]].upper()
        message = f"{shown} cannot take its {stuck} from the {long} tile, which is played whole."
        return Explanation("missing_letter", message, drawing=drawing)
    last = _described(attempt[-1], letters)
    if _traceable_with_reuse(word, letters):
        if short := next((c for c in word if word.count(c) > on_board.count(c) == 1), None):
            times = "twice" if word.count(short) == 2 else f"{word.count(short)} times"
            cause = f"the one {short.upper()} would be needed {times}"
        else:
            cause = f"it stops after {start}, as no unused {stuck} touches {last}"
        message = f"{shown} would use a tile twice, which no word may: {cause}."
        return Explanation("reuses_tile", message, drawing=drawing)
    message = f"{shown} stops after {start}: no unused {stuck} touches {last}."
    return Explanation("not_adjacent", message, drawing=drawing)
