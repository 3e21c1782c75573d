"""The starter's text for a file that lists the puzzles, or points to the latest."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from editor.desk.core.desk import Desk
from editor.desk.moving.day_texts import PatternGuesser
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle
from editor.desk.moving.starter_text.jinja_text import (
    as_json,
    following,
    list_of,
    literal,
    text_of,
    unfinished,
)
from editor.desk.moving.starter_text.of_a_puzzle import PuzzleText
from editor.exchange.boards.questions import Question
from editor.exchange.game_format import patterns
from editor.exchange.game_format.places import Place, name_of, value_at


class IndexText:
    def __init__(self, desk: Desk, archive: GameArchive, drafts: list[FormatDraft]) -> None:
        self._desk = desk
        self._archive = archive
        self._drafts = drafts
        self._forms = {draft.mode: draft.form for draft in drafts}

    def of(self, document: object) -> str:
        for draft in self._drafts:
            if draft.form and document == draft.puzzles[-1].entry:  # It is today's puzzle again.
                source = _of_mode(draft.mode) if len(self._forms) > 1 else "puzzles"
                body = PuzzleText(self._desk, draft, draft.form).of_the_puzzle()
                return f"{{% set puzzle = {source}|list|last %}}{body}"
        return text_of(document, self._replace)

    def _replace(self, place: Place, value: Any) -> str | None:
        puzzles = self._archive.puzzles
        if isinstance(value, list) and value:
            return self._listing(place, value)
        if text := self._following(place, [value], puzzles[-1:], "puzzles[-1]"):
            return text
        is_the_count = value == len(puzzles) and re.search("count|total", name_of(place))
        return following("{count}", None) if is_the_count else None

    def _listing(self, place: Place, items: list[Any]) -> str | None:
        """A loop, if a list has an item for each of some puzzles, in either order."""
        for source, puzzles in self._sources(len(items)):
            for loop, in_date_order in ((source, items), (f"{source}|list|reverse", items[::-1])):
                replace = partial(self._in_each_item, place, in_date_order, puzzles)
                body = text_of(in_date_order[-1], replace, indent="  ")
                if "{{" in body:
                    return list_of("puzzle", loop, body)
        return None

    def _sources(self, count: int) -> Iterator[tuple[str, list[OldPuzzle]]]:
        """Each expression that gives so many puzzles, with those puzzles, the likeliest first."""
        everyone = self._archive.puzzles
        sources = {
            "puzzles": everyone,
            "puzzles|unique(attribute='date')": [*{old.date: old for old in everyone}.values()],
        }
        for mode in self._forms:
            sources[_of_mode(mode)] = [old for old in everyone if old.mode == mode]
        yield from (pair for pair in sources.items() if len(pair[1]) == count)
        for source, puzzles in sources.items():
            if len(puzzles) > count:
                yield f"({source}|list)[-{count}:]", puzzles[-count:]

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
            guess = PatternGuesser([*map(str, values)], days, self._archive.order, key).guess()
        except Question:
            return None
        if guess and patterns.names_in(guess.pattern) and guess.first_day == days[0].first_day:
            return following(guess.pattern, form, variable, is_text=kinds == {str})
        return None


def _of_mode(mode: str) -> str:
    return f"puzzles|selectattr('mode', 'eq', '{mode}')"
