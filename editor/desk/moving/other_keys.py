"""Guesses whether a game's other keys follow from the puzzle or the day, or are constant."""

import datetime as dt
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from editor.desk.moving.day_texts import COUNTER, PatternGuesser
from editor.desk.moving.layout import DEFINITION, PUZZLES_TRIED, Layout, mostly
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.exchange.boards import questions
from editor.exchange.boards.agreement import sample_of
from editor.exchange.boards.inference import is_a_minimum, is_of_a_theme
from editor.exchange.boards.questions import Question, Reply
from editor.exchange.dates import EARLIEST, DateOrder
from editor.exchange.game_format import patterns
from editor.exchange.game_format.places import (
    Place,
    has_place,
    name_of,
    outside,
    place_text,
    value_at,
)
from editor.exchange.game_format.reading import lower
from editor.exchange.game_format.table_parts import Extras
from editor.exchange.game_format.tables import COUNTS, GameFormat, GridFormat, puzzle_keys
from editor.games.protocol import DIFFICULTIES
from editor.messages.phrases import full_day
from editor.words.lexicon import VERSION_NAME

# A small number equals many things by chance, so its key must also be named like the thing.
_NUMBERS = {
    "size": r"size|width|height|rows|col(umn)?s|dim|side|^n$",
    **dict.fromkeys(COUNTS, r"count|total|num|words"),
    **dict.fromkeys(("points.listed", "points.bonus", "points.total"), r"point|score|listed|bonus"),
    "route_length": r"length|rungs|words|count|par|steps|best|shortest|optimal",
}
_NAMED_LIKE_PAR = re.compile(r"\b(par|steps|moves|shortest|best|optimal|min\w*|distance)\b")
_NAMED_LIKE_A_TOTAL = re.compile(r"count|total|score|points|\bmax|longest")
_PARTS_OF_THE_CALENDAR: dict[str, Callable[[dt.date], object]] = {
    r"\b(week|wk)\b": lambda date: date.isocalendar().week,
    r"\bmonth\b|^(m|mm|mo)$": lambda date: date.month,
    r"\bquarter\b": lambda date: (date.month - 1) // 3,
}
_BEYOND_CHANCE = 12
_ENOUGH_DAYS = 5


class _Seen(NamedTuple):
    """A document, and the puzzle and day that it follows from."""

    document: object
    old: OldPuzzle
    puzzle_count: int = 0


class ExtraKeys:
    """Finds what is constant in some documents, and what follows from their days.

    `known` are the same tables in other formats, declared or just learned, which count as evidence.
    """

    def __init__(
        self, layout: Layout, seen: list[_Seen], known: Sequence[Extras], order: DateOrder | None
    ) -> None:
        self._layout = layout
        self._seen = seen
        self._known = known
        self._order = order
        self._constants: dict[Place, Any] = {}
        self._texts: dict[Place, str] = {}
        self._numbers: dict[Place, str] = {}
        self._nulls: list[Place] = []

    @property
    def found(self) -> dict[str, Any]:
        values = {"constants": self._constants, "texts": self._texts, "numbers": self._numbers}
        return values | {"nulls": tuple(self._nulls)}

    def explain(self, places: Sequence[Place], *, is_one_file: bool = False) -> None:
        """With `is_one_file`, a value that does not follow from the day simply stays as it is."""
        for place in places:
            seen = [each for each in self._seen if has_place(each.document, place)]
            values = [value_at(each.document, place) for each in seen]
            key = place_text(place)
            if "" in place:
                self._layout.unexplained.append(key)
            elif f"key:{key}" in self._layout.answers:
                self._as_a_person_says(place, values[-1])
            elif self._is_of_the_puzzle(place, seen) or self._follows_the_day(place, seen):
                if None in values:
                    self._nulls.append(place)
            elif all(isinstance(value, dict) for value in values) and self._has_parts(values):
                inner = dict.fromkeys((*place, step) for value in values for step in value)
                self.explain(list(inner), is_one_file=is_one_file)
            elif (is_one_file and not _is_a_total(place, values[-1])) or self._is_constant(
                place, seen
            ):
                self._keep(place, values[-1])
            else:
                more = [*self._counting_days(place, seen), *self._as_a_title(place, values)]
                self._as_a_person_says(place, values[-1], more)

    def _is_of_the_puzzle(self, place: Place, seen: list[_Seen]) -> bool:
        return False

    def _as_a_title(self, place: Place, values: list[Any]) -> list[Reply]:
        return []

    def _has_parts(self, values: list[dict[str, Any]]) -> bool:
        """Whether objects have keys of their own, and not words or other data for keys."""
        keys = {key for value in values for key in value}
        return bool(keys) and len(keys) <= 2 * len(values[-1]) + 2 and len(keys) < 50

    def _keep(self, place: Place, value: object) -> None:
        if value is None:
            self._nulls.append(place)
        elif "null" in re.sub(r'"(?:[^"\\]|\\.)*"', "", json.dumps(value)):  # TOML has no null.
            self._layout.unexplained.append(place_text(place))
        else:
            self._constants[place] = value

    def _as_a_person_says(self, place: Place, latest: object, more: Sequence[Reply] = ()) -> None:
        if self._layout.settle(place_text(place), latest, more) == questions.CONSTANT:
            self._keep(place, latest)

    def _counting_days(self, place: Place, seen: list[_Seen]) -> list[Reply]:
        """The reply that a number counts days, which one file alone cannot show."""
        number, date = value_at(seen[-1].document, place), seen[-1].old.date
        if len(seen) > 1 or type(number) is not int or not COUNTER.search(name_of(place)):
            return []
        if self._layout.form.first_day or not 0 < number < (date - EARLIEST).days:
            return []
        first = date - dt.timedelta(number - 1)
        return [
            Reply(f"Count the days, with 1 on {full_day(first)}", questions.FIRST_DAY, str(first))
        ]

    def _is_constant(self, place: Place, seen: list[_Seen]) -> bool:
        value = value_at(seen[-1].document, place)
        if len({json.dumps(value_at(each.document, place)) for each in seen}) > 1:
            return False
        if any(extras.constants.get(place, ()) == value for extras in self._known):
            return True
        dates = {each.old.date for each in seen}
        # What is named for a part of the calendar is constant only if it has outlasted that part.
        for name, part in _PARTS_OF_THE_CALENDAR.items():
            is_named_so = re.search(name, name_of(place)) and re.search(r"\d", str(value))
            if is_named_so and len({*map(part, dates)}) == 1:
                return False
        return len(dates) >= (_ENOUGH_DAYS if _is_a_total(place, value) else 2)

    def _follows_the_day(self, place: Place, seen: list[_Seen]) -> bool:
        pairs = [(value_at(each.document, place), each) for each in sample_of(seen, PUZZLES_TRIED)]
        kinds = {type(value) for value, _ in pairs}
        if kinds not in ({str}, {int}):
            return False
        table = self._texts if kinds == {str} else self._numbers
        name = name_of(place)
        if re.search("count|total|length|size", name) and all(
            v == s.puzzle_count for v, s in pairs
        ):
            table[place] = "{count}"
            return True
        holder = value_at(seen[-1].document, place[:-1])
        siblings = " ".join(holder).lower() if isinstance(holder, dict) else ""
        try:
            pattern = guess_pattern(
                self._layout, [(str(v), s.old) for v, s in pairs], self._order, place, siblings
            )
        except Question as question:
            self._layout.questions.append(question)
            self._layout.unexplained.append(place_text(place))
            return True
        if pattern and patterns.names_in(pattern):
            table[place] = pattern
        return place in table


def _is_a_total(place: Place, value: object) -> bool:
    return type(value) is int and bool(_NAMED_LIKE_A_TOTAL.search(name_of(place)))


def guess_pattern(
    layout: Layout,
    texts: list[tuple[str, OldPuzzle]],
    order: DateOrder | None,
    key: Place | None = None,
    siblings: str = "",
) -> str | None:
    """The pattern that gives most of these texts. Its number may set the format's first day."""
    form = layout.form
    # If one text is faulty, some third of them is without it.
    thirds = [texts[start::3] for start in range(3)] if len(texts) >= _ENOUGH_DAYS else []
    for tried in (texts, *thirds):
        days = [form.day(*old.slot) for _, old in tried]
        values = [text for text, _ in tried]
        guess = PatternGuesser(values, days, order, key, siblings, layout.answers).guess()
        if guess is None:
            continue
        days = [form.day(*old.slot)._replace(first_day=guess.first_day) for _, old in texts]
        fits = [patterns.fill(guess.pattern, d) == t for d, (t, _) in zip(days, texts, strict=True)]
        if mostly(fits, bool):
            layout.set(first_day=guess.first_day)
            return guess.pattern
    return None


class PuzzleKeys(ExtraKeys):
    """The same for a puzzle's own keys, some of which may be Handcap's under another name."""

    def __init__(
        self, layout: Layout, known: Sequence[GameFormat], order: DateOrder | None
    ) -> None:
        super().__init__(layout, [_Seen(old.entry, old) for old in layout.puzzles], known, order)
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

    def _is_of_the_puzzle(self, place: Place, seen: list[_Seen]) -> bool:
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
        elif layout.form.GAME == "ladder" and _NAMED_LIKE_PAR.search(name):
            # Par depends on the dictionary, and the game's may not be Handcap's.
            same = sum(self._par(old) == value for value, old in pairs)
            more = sum(self._par(old) == value - 1 for value, old in pairs)
            if more > same and len(pairs) > 1:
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
            if not is_constant or (len(values) < _ENOUGH_DAYS and "difficulty" in words):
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


def wrapper_of(
    layout: Layout, everyone: list[OldPuzzle], known: Sequence[GameFormat], order: DateOrder | None
) -> Extras:
    """What the files have besides their puzzles. `everyone` is the whole archive, in date order."""
    in_file: dict[object, list[OldPuzzle]] = {old.file: [] for old in layout.puzzles}
    for old in everyone:
        if old.file in in_file:
            in_file[old.file].append(old)
    seen = []
    places: dict[Place, Any] = {}
    for puzzles in in_file.values():
        seen.append(_Seen(puzzles[-1].file.document, puzzles[-1], len(puzzles)))
        places |= around(puzzles)
    # What stands under a key that names a day belongs to that day, and is no part of the wrapper.
    steps = layout.form.entry_steps
    daily = [at for at, step in enumerate(steps) if patterns.names_a_day(str(step))]
    outer = [
        place
        for place in places
        if not daily or len(place) <= daily[0] + 1 or place[: daily[0]] != steps[: daily[0]]
    ]
    keys = ExtraKeys(layout, seen, [form.wrapper for form in known], order)
    has_many_days = len({old.date for old in layout.puzzles}) > 1
    is_the_only_file = not patterns.names_in(layout.form.file) - {"mode"}
    keys.explain(outer, is_one_file=is_the_only_file and has_many_days)
    return Extras.model_construct(**keys.found)


def around(puzzles: list[OldPuzzle]) -> dict[Place, Any]:
    """The parts of a file that are outside all of its puzzles, and outside their lists."""
    places = (old.part.place for old in puzzles)
    used = {place[:-1] if place and isinstance(place[-1], int) else place for place in places}
    return outside(puzzles[0].file.document, used)
