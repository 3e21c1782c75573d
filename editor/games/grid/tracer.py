"""Traces one given word on a board, and explains why it fails when it does.

The solver asks which words a board has, by walking a trie. The tracer asks whether one word is on
the board, by following that word's letters. The two share the table of neighbouring tiles and no
search code. Keep it so: approval relies on the tracer as an independent check on the solver.

`longest_attempt` is the search. `obstacle` turns a failed attempt into a message for a player,
and `broken_rule_in` does the same for a path that the player gives.
"""

import functools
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

# No real word needs nearly so many steps. The limit stops nonsense, such as twenty A's and a B on
# a board of A's, from taking for ever.
_MOST_STEPS = 50_000
_BETWEEN = r"[\s,;/>→–—-]"
_NAMED_TILES = re.compile(rf"(?:[a-f][1-6]{_BETWEEN}*)+")
_NUMBERED_TILES = re.compile(rf"[\[(]?[0-9]{{1,2}}(?:{_BETWEEN}+[0-9]{{1,2}})+[\])]?")


@dataclass(frozen=True)
class GridDrawing(Drawing):
    marked: Sequence[int] = ()  # tiles to point out
    stuck: str = ""  # the letter that the path cannot go on to


def is_path_of(word: str, path: Path, letters: Sequence[str]) -> bool:
    """Whether the path spells the word, through touching tiles and using none twice."""
    touching = neighbours(size_of(letters))
    return (
        all(0 <= tile < len(letters) for tile in path)
        and spelt(path, letters) == word
        and len(set(path)) == len(path)
        and all(after in touching[before] for before, after in pairwise(path))
    )


def is_on_board(word: str, letters: Sequence[str]) -> bool:
    return spelt(longest_attempt(word, letters), letters) == word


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


def broken_rule_in(path: Path, letters: Sequence[str]) -> Explanation | None:
    """Explains the first step of a player's own path that breaks a rule. None if no step does."""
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
    """A tile by its letter, row and column, since players do not know names such as B2."""
    row, column = divmod(tile, size_of(letters))
    return f"the {letters[tile].upper()} in row {row + 1}, column {column + 1}"


def stepped(path: Path, tile: int, letters: Sequence[str]) -> Path | None:
    """The path after the player drags to this tile, or None if the tile does not touch its end.

    Dragging back to a tile that is already in the path cuts the path there.
    """
    if tile in path:
        return path[: path.index(tile) + 1]
    if path and tile not in neighbours(size_of(letters))[path[-1]]:
        return None
    return (*path, tile)


@functools.lru_cache(maxsize=128)  # A sheet of reports is traced on two weeks of boards in turn.
def _choices(letters: tuple[str, ...]) -> dict[int | None, dict[str, list[int]]]:
    """The tiles that can follow each tile, or start a word (None), by their first letter."""
    following: dict[int | None, Sequence[int]] = {None: range(len(letters))}
    following.update(enumerate(neighbours(size_of(letters))))
    choices: dict[int | None, dict[str, list[int]]] = {}
    for last, tiles in following.items():
        choices[last] = {}
        for tile in tiles:
            choices[last].setdefault(letters[tile][:1], []).append(tile)
    return choices


def longest_attempt(word: str, letters: Sequence[str]) -> Path:
    """A path for the word, or for as much of its start as can be traced.

    This is a depth-first search. It extends a path by each touching, unused tile that holds the
    word's next letters, lowest tile number first, and remembers the path that got furthest. It
    stops at the first whole path, or after `_MOST_STEPS`. To learn whether it succeeded, compare
    `spelt(path, letters)` with the word.
    """
    choices = _choices(tuple(letters))
    best: Path = ()
    furthest = 0
    waiting: list[tuple[Path, int]] = [((), 0)]  # each path, and how many letters it spells
    for _ in range(_MOST_STEPS):
        if not waiting:
            break
        path, length = waiting.pop()
        if length == len(word):
            return path
        if length > furthest:
            best, furthest = path, length
        for tile in reversed(choices[path[-1] if path else None].get(word[length], ())):
            if tile not in path and word.startswith(letters[tile], length):
                waiting.append(((*path, tile), length + len(letters[tile])))
    return best


def _traceable_with_reuse(word: str, letters: Sequence[str]) -> bool:
    """Whether the word could be traced if a tile could be used again, even twice running.

    With reuse allowed, the path so far does not matter. So it is enough to keep, for each number
    of letters spelt, the set of tiles that could come next.
    """
    touching = neighbours(size_of(letters))
    reachable = defaultdict(set, {0: set(range(len(letters)))})
    for length in range(len(word)):
        for tile in reachable[length]:
            if word.startswith(letters[tile], length):
                reachable[length + len(letters[tile])].update(touching[tile], [tile])
    return bool(reachable[len(word)])


def spelling_obstacle(word: str, mode: GridMode) -> Explanation | None:
    """Why no board of this mode could accept the word: it is too short, or is not all letters."""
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
    """Why the word cannot be played on these letters, or None if it can.

    Pass None for `lexicon` to ask only whether it is long enough and can be traced.
    """
    if flaw := spelling_obstacle(word, mode):
        return flaw
    attempt = longest_attempt(word, letters)
    if spelt(attempt, letters) != word:
        return _why_untraceable(word, letters, attempt)
    if lexicon is None or word in lexicon:
        return None
    message = f"{word.upper()} can be traced, but is not in the word list that this puzzle uses."
    return Explanation("not_in_lexicon", message, Blame.NOT_A_WORD, drawing=GridDrawing([attempt]))


def _why_untraceable(word: str, letters: Sequence[str], attempt: Path) -> Explanation:
    """Explains why `attempt` stopped short, with the cause that is easiest for a player to see.

    In order: a letter is not on the board; it is only inside a long tile; the word would need a
    tile twice; or the next letter does not touch the last.
    """
    shown = word.upper()
    traced = len(spelt(attempt, letters))
    start, stuck = shown[:traced], shown[traced]
    wanted = [tile for tile, letter in enumerate(letters) if word[traced] in letter]
    drawing = GridDrawing([attempt], wanted, stuck)
    on_board = "".join(letters)
    if missing := [letter.upper() for letter in dict.fromkeys(word) if letter not in on_board]:
        lacking = some_words(missing, len(missing))
        message = f"{shown} needs {lacking}, and there is no {' or '.join(missing)} on the board."
        if "U" in missing and "qu" in word and "q" in letters:
            message += " Q is a tile by itself, with no U on it."
        return Explanation("missing_letter", message, drawing=drawing)
    if not any(word.startswith(letters[tile], traced) for tile in wanted):
        long = letters[wanted[0]].upper()
        message = f"{shown} cannot take its {stuck} from the {long} tile, which is played whole."
        return Explanation("missing_letter", message, drawing=drawing)
    last = _described(attempt[-1], letters)
    if _traceable_with_reuse(word, letters):
        scarce = [
            letter for letter in word if word.count(letter) > 1 and on_board.count(letter) == 1
        ]
        if scarce:
            needed = word.count(scarce[0])
            times = "twice" if needed == 2 else f"{needed} times"
            cause = f"the one {scarce[0].upper()} would be needed {times}"
        else:
            cause = f"it stops after {start}, as no unused {stuck} touches {last}"
        message = f"{shown} would use a tile twice, which no word may: {cause}."
        return Explanation("reuses_tile", message, drawing=drawing)
    message = f"{shown} stops after {start}: no unused {stuck} touches {last}."
    return Explanation("not_adjacent", message, drawing=drawing)
