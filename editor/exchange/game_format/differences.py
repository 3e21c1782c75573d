"""Compares a file that Handcap would write with the game's own.

Spacing, the order of keys, the order of a puzzle's words and the choice between two sound paths do
not count. Nor does a list that is empty in one and left out of the other.
"""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from editor.exchange.game_format.json_text import json_excerpt
from editor.exchange.game_format.places import Place, place_text
from editor.games.abilities import TileRows, Traceable
from editor.games.protocol import AnyGame
from editor.games.published import JsonObject
from editor.messages.phrases import quoted

_ABSENT = object()


class Comparer:
    """Compares documents that hold these puzzles. `ignored` are keys that may differ."""

    def __init__(
        self, puzzles: Sequence[tuple[AnyGame, JsonObject]], ignored: Collection[str] = ()
    ) -> None:
        self._ignored = ignored
        self._words: set[str] = set()
        self._boards: list[tuple[Traceable, TileRows]] = []
        for game, puzzle in puzzles:
            if isinstance(game, Traceable) and (board := game.tiles_in(puzzle.get("letters"))):
                self._boards.append((game, board))
                for key in ("listed", "bonus", "refused"):
                    self._words.update(puzzle.get(key) or ())
        self._rows = {tuple("".join(row) for row in board) for _, board in self._boards}

    def first_difference(self, theirs: Any, ours: Any, place: Place = ()) -> str | None:
        """A sentence on the first key that differs, or None if none does."""
        if theirs == ours and json.dumps(theirs) == json.dumps(ours):  # To Python, true is 1.
            return None
        if self._ignored and self._is_ignored(place):
            return None
        if isinstance(theirs, dict) and isinstance(ours, dict):
            pairs = [(k, theirs.get(k, _ABSENT), ours.get(k, _ABSENT)) for k in theirs | ours]
        elif self._are_paths_of_one_word(theirs, ours) or self._are_alike(theirs, ours):
            return None
        elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
            ordered = zip(self._order_of(theirs), self._order_of(ours), strict=True)
            pairs = [(at, theirs[at], ours[other]) for at, other in sorted(ordered)]
        else:
            return _sentence(place, theirs, ours)
        for step, one, other in pairs:
            if difference := self.first_difference(one, other, (*place, step)):
                return difference
        return None

    def _is_ignored(self, place: Place) -> bool:
        """Whether a key is ignored by its own name, or for every word, as `words[].clue` is."""
        steps = [0 if at and str(s).lower() in self._words else s for at, s in enumerate(place)]
        general = re.sub(r"\[\d+\]", "[]", place_text(tuple(steps)))
        return place_text(place) in self._ignored or general in self._ignored

    def _are_alike(self, theirs: Any, ours: Any) -> bool:
        if isinstance(theirs, str) and isinstance(ours, str):
            one, other = (re.split(r"([\s,;|]+)", text) for text in (theirs, ours))
            words = [[each[at] for at in self._order_of(each)] for each in (one[::2], other[::2])]
            return words[0] == words[1] and one[1::2] == other[1::2]
        if _ABSENT in (theirs, ours):
            return (ours if theirs is _ABSENT else theirs) in ([], {})
        return {type(theirs), type(ours)} == {int, float} and bool(theirs == ours)

    def _order_of(self, items: list[Any]) -> list[int]:
        """A list's positions, sorted by word if each item is about one. Rows keep their order."""
        words, positions = [self._word_in(item) for item in items], range(len(items))
        if not all(words) or tuple(words) in self._rows:
            return list(positions)
        return sorted(positions, key=words.__getitem__)

    def _word_in(self, item: Any) -> str:
        parts = [*item.values()] if isinstance(item, dict) else item
        for part in parts if isinstance(parts, list) else [parts]:
            if isinstance(part, str) and part.lower() in self._words:
                return part.lower()
        return ""

    def _are_paths_of_one_word(self, theirs: Any, ours: Any) -> bool:
        """Whether two values are written alike, and their numbers trace the same letters."""
        if not (isinstance(theirs, list | str) and type(theirs) is type(ours)):
            return False
        one, other = (re.split(r"(\d{1,2})", json.dumps(value)) for value in (theirs, ours))
        if one[::2] != other[::2] or len(one) < 5:
            return False
        for game, board in self._boards:
            readings = (path_readings(each[1::2], len(board)).values() for each in (one, other))
            for paths in zip(*readings, strict=True):
                first, second = (game.spelt_by(path, board) for path in paths)
                if first in self._words and first == second:
                    return True
        return False


def path_readings(numbers: Sequence[str], size: int) -> dict[tuple[str, int], list[int]]:
    """The tiles that some numbers may name, by a format's `steps` and the first tile's number."""
    paths = {}
    for first_tile in (0, 1):
        from_zero = [int(number) - first_tile for number in numbers]
        pairs = [*zip(from_zero[::2], from_zero[1::2], strict=False)]
        paths["index", first_tile] = from_zero
        paths["row-column", first_tile] = [row * size + column for row, column in pairs]
        paths["column-row", first_tile] = [row * size + column for column, row in pairs]
    return paths


def _sentence(place: Place, theirs: object, ours: object) -> str:
    key = quoted(place_text(place)) if place else "The content"
    if ours is _ABSENT:
        return f"{key} is {json_excerpt(theirs)}, and Handcap would leave it out."
    if theirs is _ABSENT:
        return f"{key} is not there, and Handcap would write {json_excerpt(ours)}."
    return f"{key} is {json_excerpt(theirs)}, and Handcap would write {json_excerpt(ours)}."
