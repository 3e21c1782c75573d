"""Guesses which of a puzzle's other keys are Handcap's own under another name."""

import re
from collections.abc import Sequence
from typing import Any

from editor.desk.moving.ladder_claims import HIGHEST_PAR, is_named_like_par, may_count_words
from editor.desk.moving.layout import DEFINITION, PUZZLES_TRIED, Layout, mostly
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.desk.moving.other_keys import ENOUGH_DAYS, ExtraKeys, Seen
from editor.exchange.boards.agreement import sample_of
from editor.exchange.boards.inference import is_a_minimum, is_of_a_theme
from editor.exchange.boards.questions import Reply
from editor.exchange.dates import DateOrder
from editor.exchange.game_format.places import (
    Place,
    has_place,
    name_of,
    outside,
    place_text,
    value_at,
)
from editor.exchange.game_format.reading import lower
from editor.exchange.game_format.tables import COUNTS, GameFormat, GridFormat, puzzle_keys
from editor.games.protocol import DIFFICULTIES
from editor.words.lexicon import VERSION_NAME

# A small number equals many things by chance, so its key must also be named like the thing.
_NUMBERS = {
    "size": r"size|width|height|rows|col(umn)?s|dim|side|^n$",
    **dict.fromkeys(COUNTS, r"count|total|num|words"),
    **dict.fromkeys(("points.listed", "points.bonus", "points.total"), r"point|score|listed|bonus"),
    "route_length": r"length|rungs|words|count|par|steps|best|shortest|optimal",
}
_BEYOND_CHANCE = 12


class PuzzleKeys(ExtraKeys):
    """Explains a puzzle's keys. Any that is not Handcap's is treated as `ExtraKeys` does."""

    def __init__(
        self, layout: Layout, known: Sequence[GameFormat], order: DateOrder | None
    ) -> None:
        super().__init__(layout, [Seen(old.entry, old) for old in layout.puzzles], known, order)
        self._samples = set(layout.samples)
        used = layout.form.key_places
        places = (outside(old.entry, used) for old in reversed(layout.puzzles))
        self.explain(list(dict.fromkeys(place for each in places for place in each)))
        for own, (place, *_) in layout.form.keys.items():
            if own != "bonus" and place not in self._nulls:
                nulls = (old for old in layout.puzzles if layout.held(own, old) is None)
                if any(has_place(old.entry, place) for old in nulls):
                    self._nulls.append(place)
        for place, pattern in list(self._numbers.items()):
            if pattern == "{number}":
                self._add("number", place)
                del self._numbers[place]

    def _add(self, own: str, place: Place) -> None:
        keys = self._layout.form.keys
        self._layout.set(keys=keys | {own: (*keys.get(own, ()), place)})

    def _is_of_the_puzzle(self, place: Place, seen: list[Seen]) -> bool:
        pairs = [(value_at(each.document, place), each.old) for each in seen]
        pairs = [pair for pair in pairs if pair[0] is not None]
        sampled = [pair for pair in pairs if pair[1] in self._samples]
        if not pairs:
            return False
        is_constant = len(pairs) > 1 and all(value == pairs[0][0] for value, _ in pairs)
        own = self._as_told(place) or self._derived(place, sampled)
        own = own or self._carried(place, pairs, is_constant)
        if own:
            self._add(own, place)
        return own is not None

    def _as_a_title(self, place: Place, values: list[Any]) -> list[Reply]:
        """The reply that a text is the title of the day's theme."""
        form = self._layout.form
        is_free = isinstance(form, GridFormat) and "theme.title" not in form.keys
        if is_free and all(isinstance(value, str) and value[:1].isalpha() for value in values):
            return [Reply("It is the title of the day's theme", "theme.title", place_text(place))]
        return []

    def _as_told(self, place: Place) -> str | None:
        """The key that a person has named for this place, if only its name could show that."""
        layout = self._layout
        keys = ("theme.title", "theme.words") if isinstance(layout.form, GridFormat) else ("par",)
        return next((own for own in keys if layout.answers.get(own) == place_text(place)), None)

    def _derived(self, place: Place, pairs: list[tuple[Any, OldPuzzle]]) -> str | None:
        """The key whose value Handcap works out, and gets the same as the game has here."""
        layout, name = self._layout, name_of(place)

        def holds(own: str) -> bool:
            return mostly(pairs, lambda p: repr(layout.writer(p[1]).value(own)) == repr(p[0]))

        if not pairs:
            return None
        if not all(type(value) is int for value, _ in pairs):
            is_named_mode = "mode" in layout.form.keys or layout.form.modes
            twins = ["letters", "start", "target", *(["mode"] if is_named_mode else [])]
            if twin := next((own for own in twins if holds(own)), None):
                return twin
            if isinstance(layout.form, GridFormat) and all(isinstance(v, dict) for v, _ in pairs):
                if not mostly(pairs, lambda p: len(p[0]) >= len(p[1].fields.get("listed", ()))):
                    return None  # These are the paths of only a few words, such as a theme's.
                paths = [(old, word, path) for value, old in pairs for word, path in value.items()]
                return (
                    "paths" if paths and layout.are_paths(sample_of(paths, PUZZLES_TRIED)) else None
                )
            return None
        if isinstance(layout.form, GridFormat):
            if is_a_minimum(place) and holds("min_length"):
                return "min_length"
            equal = [own for own in _NUMBERS if own != "route_length" and holds(own)]
        elif layout.form.GAME == "ladder" and is_named_like_par(place):
            if min(value for value, _ in pairs) > HIGHEST_PAR:
                return None
            # Par depends on the dictionary, and the game's may not be Handcap's.
            same = sum(self._par(old) == value for value, old in pairs)
            more = sum(self._par(old) == value - 1 for value, old in pairs)
            if more > same and (len(pairs) > 1 or may_count_words(place)):
                return "route_length"
            return "par" if 2 * same >= len(pairs) or len(pairs) < 3 else None
        else:
            equal = ["route_length"] if holds("route_length") else []
        named = [own for own in equal if re.search(_NUMBERS[own], name)]
        named.sort(key=lambda own: ("bonus" in own) != ("bonus" in name))
        values = {value for value, _ in pairs}
        is_beyond_chance = len(values) > 2 or min(values) >= _BEYOND_CHANCE
        return next(iter(named or (equal if is_beyond_chance else ())), None)

    def _par(self, old: OldPuzzle) -> int:
        return len(self._layout.writer(old).puzzle.get("route", ())) - 1

    def _carried(
        self, place: Place, pairs: list[tuple[Any, OldPuzzle]], is_constant: bool
    ) -> str | None:
        """The key that only its name and kind suggest, since nothing else gives its value."""
        layout, form = self._layout, self._layout.form
        values = [value for value, _ in pairs]
        name, words = name_of(place), " ".join(name_of(place[: n + 1]) for n in range(len(place)))
        are_texts = all(isinstance(value, str) for value in values)
        are_numbers = all(type(value) is int for value in values)
        own = None
        if are_texts and all(value.lower() in DIFFICULTIES for value in values):
            if not is_constant or (len(values) < ENOUGH_DAYS and "difficulty" in words):
                spelt = {each: _cased_like(each, values[0]) for each in DIFFICULTIES}
                layout.set(difficulties={k: v for k, v in spelt.items() if k != v})
                own = "difficulty.label"
        elif are_numbers and words == "revision":
            own = "revision"
        elif are_numbers and "score" in name and self._is_of_the_difficulty(place, pairs[0][1]):
            own = "difficulty.score"
        elif not isinstance(form, GridFormat):
            own = words.replace(" ", "_")
            if self._is_a_route(pairs):
                own = "route"
            elif own not in puzzle_keys(form.GAME) or own in ("date", "opens_at", "schema"):
                own = None
        elif are_texts and words == "lexicon" and VERSION_NAME.fullmatch(values[0]):
            own = "lexicon"
        elif are_texts and "word_of_the_day" in form.keys and DEFINITION.search(name):
            own = "definition"
        elif is_of_a_theme(place, form.keys["letters"][0]) and not is_constant:
            if are_texts:
                own = "theme.title"
            elif all(isinstance(value, list) for value in values):
                own = "theme.words" if mostly(pairs, lambda p: self._are_its_words(*p)) else None
        return own if own not in form.keys else None

    def _is_a_route(self, pairs: list[tuple[Any, OldPuzzle]]) -> bool:
        """Whether lists run from each puzzle's start to its target, soundly or not."""

        def joins_the_ends(pair: tuple[Any, OldPuzzle]) -> bool:
            words, fields = lower(pair[0]), pair[1].fields
            ends = lower([fields.get("start"), fields.get("target")])
            return isinstance(words, list) and len(words) > 1 and [words[0], words[-1]] == ends

        return mostly(pairs, joins_the_ends)

    def _are_its_words(self, words: list[Any], old: OldPuzzle) -> bool:
        own = lower([*old.fields.get("listed", ()), *old.fields.get("bonus", ())])
        return isinstance(own, list) and all(lower(word) in own for word in words)

    def _is_of_the_difficulty(self, place: Place, old: OldPuzzle) -> bool:
        """Whether a field is named so, or shares an inner object with a difficulty's label."""
        beside = value_at(old.entry, place[:-1]).values() if len(place) > 1 else ()
        is_labelled = len(beside) == 2 and any(str(each).lower() in DIFFICULTIES for each in beside)
        return is_labelled or "difficulty" in place_text(place).lower()


def _cased_like(text: str, model: str) -> str:
    if model.isupper():
        return text.upper()
    return text.title() if model.istitle() else text
