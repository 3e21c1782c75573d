"""Guesses whether a game's other keys follow from the day, or are constant."""

import datetime as dt
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from editor.desk.moving.day_texts import COUNTER, PatternGuesser
from editor.desk.moving.layout import PUZZLES_TRIED, Layout, mostly
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.exchange.boards import questions
from editor.exchange.boards.agreement import sample_of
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
from editor.exchange.game_format.table_parts import Extras
from editor.exchange.game_format.tables import GameFormat
from editor.messages.phrases import full_day

_NAMED_LIKE_A_TOTAL = re.compile(r"count|total|score|points|\bmax|longest")
_PARTS_OF_THE_CALENDAR: dict[str, Callable[[dt.date], object]] = {
    r"\b(week|wk)\b": lambda date: date.isocalendar().week,
    r"\bmonth\b|^(m|mm|mo)$": lambda date: date.month,
    r"\bquarter\b": lambda date: (date.month - 1) // 3,
}
ENOUGH_DAYS = 5


class Seen(NamedTuple):
    """A document, and the puzzle and day that it follows from."""

    document: object
    old: OldPuzzle
    puzzle_count: int = 0


class ExtraKeys:
    """Finds what is constant in some documents, and what follows from their days.

    `known` are the same tables in other formats, declared or just learned, which count as evidence.
    """

    def __init__(
        self, layout: Layout, seen: list[Seen], known: Sequence[Extras], order: DateOrder | None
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

    def _is_of_the_puzzle(self, place: Place, seen: list[Seen]) -> bool:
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

    def _counting_days(self, place: Place, seen: list[Seen]) -> list[Reply]:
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

    def _is_constant(self, place: Place, seen: list[Seen]) -> bool:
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
        return len(dates) >= (ENOUGH_DAYS if _is_a_total(place, value) else 2)

    def _follows_the_day(self, place: Place, seen: list[Seen]) -> bool:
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
    thirds = [texts[start::3] for start in range(3)] if len(texts) >= ENOUGH_DAYS else []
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
        seen.append(Seen(puzzles[-1].file.document, puzzles[-1], len(puzzles)))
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
