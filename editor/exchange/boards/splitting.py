"""Takes apart a document that holds several boards, however they are wrapped or nested."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from editor.exchange.boards.inference import OTHER_DAY, ladder_in
from editor.exchange.dates import date_text
from editor.exchange.game_format.places import Place, name_of, value_at, walk
from editor.exchange.limits import MOST_ROWS, too_many_rows
from editor.messages.errors import BadInput

_ITEMS_TRIED = 5
_LONGEST_RECORD = 9
_MOST_KEYS = 10_000


class Part(NamedTuple):
    """One board's share of a document."""

    document: object
    around: tuple[str, ...] = ()  # the keys of its wrappers that say nothing of it
    place: Place = ()  # where it stands in the whole
    # For a puzzle that is not an object: where it has each key that `document` gives it.
    aliases: Mapping[str, Place] = MappingProxyType({})


@dataclass(frozen=True)
class Splitter:
    is_whole: Callable[[object], bool]  # whether a value is a puzzle in a format that is known
    is_board: Callable[[object], bool]
    is_mode: Callable[[object], bool]

    def parts(self, value: object) -> list[Part]:
        """A part for each board. A document with only one is left whole, wrappers and all."""
        parts = list(self._split(value, {}, (), ()))
        if len(parts) > MOST_ROWS:
            raise too_many_rows()
        return parts

    def _split(
        self, value: Any, shared: dict[str, Any], around: tuple[str, ...], place: Place
    ) -> Iterator[Part]:
        if aliases := self._aliases(value):
            named = {key: value_at(value, inner) for key, inner in aliases.items()}
            yield Part(shared | named, around, place, aliases)
        elif self.is_whole(value):
            yield Part(shared | value if isinstance(value, dict) else value, around, place)
        elif isinstance(value, list):
            if len(value) > MOST_ROWS:
                raise too_many_rows()
            for at, item in enumerate(value):
                yield from self._split(item, shared, around, (*place, at))
        elif isinstance(value, dict) and (keys := self._keys_of_boards(value)):
            rest = {key: each for key, each in value.items() if key not in keys}
            shared = shared | {k: v for k, v in rest.items() if self._is_of_each_board(k, v)}
            around = (*around, *(key for key in rest if key not in shared))
            for key in keys:
                label = {}
                if date_text(key):
                    label["date"] = date_text(key)
                elif self.is_mode(key):
                    label["mode"] = key
                yield from self._split(value[key], shared | label, around, (*place, key))
        else:
            yield Part(shared | value if isinstance(value, dict) else value, around, place)

    def _aliases(self, value: object) -> dict[str, Place]:
        """Keys for a puzzle that has none: a bare board, a route, or a list of its fields."""
        if self.is_board(value):
            return {"letters": ()}
        if ladder_in(value):
            return {"route": ()}
        if not isinstance(value, list) or not 1 < len(value) <= _LONGEST_RECORD:
            return {}
        aliases: dict[str, Place] = {f"item {at + 1}": (at,) for at in range(len(value))}
        if any(isinstance(item, dict) for item in value) or all(map(self._aliases, value)):
            return {}
        is_a_grid = any(map(self.is_board, value)) and any(isinstance(i, list) for i in value)
        return aliases if is_a_grid or self.is_whole(dict(zip(aliases, value, strict=True))) else {}

    def _is_of_each_board(self, key: str, value: object) -> bool:
        is_dated = date_text(value) and re.search(r"\b(date|day)\b", name_of((key,)))
        return bool(is_dated) or self.is_mode(value)

    def _keys_of_boards(self, fields: dict[str, Any]) -> dict[str, None]:
        """The keys under which an object has boards, or none if it is at most one board itself."""
        if dated := [key for key in fields if date_text(key)]:
            return dict.fromkeys(dated)
        if len(fields) > _MOST_KEYS:
            fault = f"An object has over {_MOST_KEYS:,} keys that are not dates"
            raise BadInput("too_large", f"{fault}. Split it into smaller files.")
        where = {key: self._where_a_board_is(value) for key, value in fields.items()}
        by_mode = [key for key in fields if where[key] is not None and self.is_mode(key)]
        if len(by_mode) < 2 and any(map(self.is_board, fields.values())):
            return {}
        if any(where[key] is not None and OTHER_DAY.search(name_of((key,))) for key in fields):
            return {}  # Which of its boards is the day's own is a question for a person.
        alike = Counter(place for place in where.values() if place is not None)
        several = [
            key
            for key, value in fields.items()
            if alike[where[key]] > 1
            or (len(by_mode) > 1 and key in by_mode)
            or self._holds_several(value)
            # A month's file has only one board on its first day.
            or (key.isdigit() and isinstance(value, dict) and where[key] is not None)
        ]
        # A list of one board beside a longer one is not lost either.
        lists = [k for k, value in fields.items() if isinstance(value, list) and where[k]]
        return dict.fromkeys([*several, *lists] if several else ())

    def _where_a_board_is(self, value: object) -> object:
        found = (p for p, each in walk(value) if self._aliases(each) or self.is_whole(each))
        return next(found, None)

    def _holds_several(self, value: object) -> bool:
        if isinstance(value, dict):
            return not self.is_whole(value) and bool(self._keys_of_boards(value))
        if not isinstance(value, list) or self._aliases(value):
            return False
        tried = value[:_ITEMS_TRIED]
        holding = sum(
            self._where_a_board_is(item) is not None or self._holds_several(item) for item in tried
        )
        return (
            holding > 0
            and 2 * holding >= len(tried)
            and (len(value) > 1 or self._holds_several(value[0]))
        )
