"""The starter's text for a file that lists the puzzles, or points to the latest."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from editor.desk.core.desk import Desk
from editor.desk.moving.day_texts import PatternGuesser
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.desk.moving.starter_text.jinja_text import (
    as_json,
    following,
    list_of,
    literal,
    object_of,
    text_of,
    unfinished,
)
from editor.desk.moving.starter_text.of_a_puzzle import PuzzleText
from editor.desk.site.templated import UNFINISHED
from editor.exchange.boards.questions import Question
from editor.exchange.dates import DateOrder
from editor.exchange.game_format import patterns
from editor.exchange.game_format.places import Place, name_of, value_at

_NAMED_LIKE_A_CONSTANT = re.compile(r"\b(v|ver|version|schema|format|size|name|title)$")


class IndexText:
    """Writes the template for an index of `puzzles`, which are those that the game itself made."""

    def __init__(
        self,
        desk: Desk,
        puzzles: list[OldPuzzle],
        drafts: list[FormatDraft],
        order: DateOrder | None,
    ) -> None:
        self._desk = desk
        self._puzzles = puzzles
        self._drafts = drafts
        self._order = order
        self._forms = {draft.mode: draft.form for draft in drafts}
        self._latest = {old.mode: old for old in puzzles}

    def of(self, name: str, document: object) -> str:
        for draft in self._drafts:
            if draft.form and any(document == old.entry for old in draft.puzzles):
                body = PuzzleText(self._desk, draft, draft.form).of_the_puzzle()
                return f"{{% set puzzle = {self._latest_of(draft.mode, has_begun=True)} %}}{body}"
        text = text_of(document, partial(self._replace, name))
        # With nothing worked out, it would replay well and then never change.
        return text if "{{" in text or UNFINISHED in text else unfinished(document)

    def _latest_of(self, mode: str | None, *, has_begun: bool) -> str:
        """The expression for the last puzzle. Without `has_begun`, it is days ahead."""
        source = _of_mode(mode) if mode and len(self._forms) > 1 else "puzzles"
        if has_begun:
            source += "|selectattr('has_begun')"
        return "puzzles[-1]" if source == "puzzles" else f"({source}|list)[-1]"

    def _replace(self, name: str, place: Place, value: Any) -> str | None:
        if isinstance(value, list):
            loop = self._listing(place, value) if value else None
            return loop or (unfinished(value) if _has_a_digit(value) else None)
        if isinstance(value, dict):
            is_by_day = bool(value) and all(map(_has_a_digit, value))
            return (self._keyed(place, value) or unfinished(value)) if is_by_day else None
        for mode, old in sorted(self._latest.items(), key=lambda pair: pair[1].slot, reverse=True):
            is_for_it = any(each in f"{name} {place}" for each in self._names_of(mode))
            is_todays = bool(re.search("today|current|daily", f"{name} {name_of(place)}".lower()))
            source = self._latest_of(mode if is_for_it else None, has_begun=is_todays)
            is_likely = is_for_it or old is self._puzzles[-1]
            if is_likely and (text := self._following(place, [value], [old], source)):
                return text
        if value == len(self._puzzles) and re.search("count|total", name_of(place)):
            return following("{count}", None)
        is_the_days = any(str(value).lower() in old.texts for old in self._latest.values())
        may_change = _has_a_digit(value) and not _NAMED_LIKE_A_CONSTANT.search(name_of(place))
        return unfinished(value) if may_change or is_the_days else None

    def _names_of(self, mode: str) -> list[str]:
        form = self._forms.get(mode)
        return [mode, *(form.modes.values() if form else ())]

    def _listing(self, place: Place, items: list[Any]) -> str | None:
        """A loop, if a list has an item for each of some puzzles."""
        for loop, puzzles in self._sources(len(items)):
            replace = partial(self._in_each_item, place, items, puzzles)
            if "{{" in (body := text_of(items[-1], replace, indent="  ")):
                return list_of("puzzle", loop, body)
        return None

    def _keyed(self, place: Place, items: dict[str, Any]) -> str | None:
        """A loop, if an object has a key for each of some puzzles."""
        values = list(items.values())
        for loop, puzzles in self._sources(len(items)):
            if key := self._following((), list(items), puzzles, "puzzle"):
                replace = partial(self._in_each_item, place, values, puzzles)
                return object_of("puzzle", loop, key, text_of(values[-1], replace, indent="  "))
        return None

    def _sources(self, count: int) -> Iterator[tuple[str, list[OldPuzzle]]]:
        """Each expression that gives so many puzzles, with those puzzles, the likeliest first."""
        everyone = self._puzzles
        sources = {
            "puzzles": everyone,
            "puzzles|unique(attribute='date')": [*{old.date: old for old in everyone}.values()],
            "puzzles|unique(attribute='file')": [*{old.file: old for old in everyone}.values()],
        }
        for mode in self._forms:
            sources[_of_mode(mode)] = [old for old in everyone if old.mode == mode]
        fitting = [pair for pair in sources.items() if len(pair[1]) == count]
        for source, puzzles in sources.items():
            if len(puzzles) > count:
                fitting.append((f"({source}|list)[-{count}:]", puzzles[-count:]))
        for source, puzzles in fitting:
            yield source, puzzles
            yield f"{source}|list|reverse", puzzles[::-1]

    def _in_each_item(
        self, place: Place, items: list[Any], puzzles: list[OldPuzzle], inner: Place, value: Any
    ) -> str | None:
        if isinstance(value, dict):
            return None
        values = [value_at(item, inner) for item in items]
        if text := self._following((*place, *inner), values, puzzles, "puzzle"):
            return text
        return literal(value) if values.count(value) == len(values) else unfinished(value)

    def _following(
        self, place: Place, values: Sequence[Any], puzzles: Sequence[OldPuzzle], variable: str
    ) -> str | None:
        """The expression that gives each value from its puzzle, if there is one."""
        if values == [old.file.name for old in puzzles]:
            return as_json(f"{variable}.file")
        kinds, form = {type(value) for value in values}, self._forms.get(puzzles[0].mode)
        if kinds not in ({str}, {int}) or form is None:
            return None
        days = [(self._forms.get(old.mode) or form).day(*old.slot) for old in puzzles]
        key = place if name_of(place) else ("number",)
        try:
            guess = PatternGuesser([*map(str, values)], days, self._order, key).guess()
        except Question:
            return None
        if not (guess and patterns.names_in(guess.pattern)) or guess.first_day != days[0].first_day:
            return None
        # An index that has fallen behind looks like one that counts from another day.
        if re.search(r"\{\w+[+-]", guess.pattern):
            return None
        return following(guess.pattern, form, variable, is_text=kinds == {str})


def _has_a_digit(value: object) -> bool:
    return bool(re.search(r"\d", str(value)))


def _of_mode(mode: str) -> str:
    return f"puzzles|selectattr('mode', 'eq', '{mode}')"
