"""Reads a document in a game's format back into Handcap's keys."""

import contextlib
import datetime as dt
import math
import re
from typing import Any

from editor.exchange.game_format import patterns
from editor.exchange.game_format.places import Place, read_place, value_at, with_value
from editor.exchange.game_format.table_parts import ListFormat
from editor.exchange.game_format.tables import COUNTS, LISTS, GameFormat, GridFormat, LadderFormat
from editor.games.published import JsonObject
from editor.messages.errors import BadInput

# These follow from the rest, and are no part of a puzzle.
_ONLY_WRITTEN = (*COUNTS, "id", "number", "definition", "points.total", "route_length", "refused")


def places_in(form: GameFormat, document: object) -> dict[str, Place]:
    """Where the format has each of Handcap's keys."""
    if form.keys or not isinstance(document, dict):
        return {own: places[0] for own, places in form.keys.items()}
    extras = {*form.constants, *form.texts, *form.numbers}
    return {key: (key,) for key in document if (key,) not in extras}


def fits(form: GameFormat, document: object) -> bool:
    """Whether a document has the format's keys for a puzzle and its slot."""
    places = places_in(form, document)
    telling = (*form.NEEDED, *LISTS, "date", "mode")
    if any(value_at(document, place) is None for own, place in places.items() if own in telling):
        return False
    if isinstance(form, LadderFormat):
        return isinstance(read(form, document).get("start"), str)
    return form.NEEDED[0] in places


def has_a_board(form: GameFormat, document: object) -> bool:
    """Whether a document has the format's keys for the board and for the words that it asks for."""
    return set(form.NEEDED[:2]) <= read(form, document).keys()


def date_of(form: GameFormat, document: object) -> dt.date | None:
    """The date that a puzzle's own values give."""
    for place, pattern in form.date_patterns.items():
        if date := patterns.date_in(pattern, str(value_at(document, place)), form.day()):
            return date
    return None


def read(form: GameFormat, document: object) -> JsonObject:
    """A document's values under Handcap's keys. One that is unsound is left for a check to name."""
    fields: JsonObject = {}
    for own, place in places_in(form, document).items():
        if (value := value_at(document, place)) is not None and own not in _ONLY_WRITTEN:
            fields = with_value(fields, tuple(own.split(".")), value)
    for own in form.WORDS:
        if (value := value_at(fields, place := tuple(own.split(".")))) is not None:
            fields = with_value(fields, place, lower(value))
    if date := date_of(form, document):
        fields["date"] = date.isoformat()
    if isinstance(fields.get("mode"), str):
        fields["mode"] = form.own_mode(fields["mode"])
    if isinstance(label := value_at(fields, ("difficulty", "label")), str):
        fields = with_value(fields, ("difficulty", "label"), form.own_difficulty(label))
    if isinstance(form, LadderFormat):
        fields = _with_ends(form, fields)
    if isinstance(form, GridFormat):
        if isinstance(fields.get("paths"), dict):
            paths, size = fields["paths"].items(), _size(fields.get("letters"))
            fields["paths"] = {word.lower(): tiles_of(form, path, size) for word, path in paths}
        fields = {key: value for key, value in fields.items() if key not in LISTS} | _lists(
            form, fields
        )
    return fields


def refused_in(form: GameFormat, document: object) -> JsonObject:
    """A document's refused words under Handcap's key, if the format has a place for them."""
    if "refused" not in form.keys:
        return {}
    return {"refused": lower(value_at(document, form.keys["refused"][0]) or [])}


def lower(value: object) -> object:
    if isinstance(value, list):
        return [*map(lower, value)]
    return value.lower() if isinstance(value, str) else value


def _with_ends(form: LadderFormat, fields: JsonObject) -> JsonObject:
    """A ladder's fields with its route as a list, and any end that only the route shows."""
    if isinstance(fields.get("route"), str):
        fields = fields | {"route": re.findall(r"\w+", fields["route"])}
    route = fields.get("route")
    if form.route_omits and isinstance(route, list):
        first, last = (
            [fields.get(e)] if e in form.route_omits else [] for e in ("start", "target")
        )
        route = [*first, *route, *last]
        fields = fields | {"route": route}
    ends = {"start": route[0], "target": route[-1]} if isinstance(route, list) and route else {}
    return ({"target": form.target} if form.target else {}) | ends | fields


def _size(letters: object) -> int:
    """The side of a board in any of the forms that are written."""
    count = len(letters) if isinstance(letters, list) else len(re.findall("[A-Za-z]", str(letters)))
    return count if count < 9 else math.isqrt(count)


def tiles_of(form: GridFormat, path: Any, size: int) -> Any:
    """A path with each tile as its number. A step that names none is left as it is."""
    steps = [form.step(tile, size) for tile in range(size * size)]
    if not isinstance(path, list):
        return path
    return [steps.index(step) if step in steps else step for step in path]


def entries_in(style: ListFormat, value: object) -> list[tuple[str, Any]]:
    """Each word of a list in lower case, with what the file holds for it. Raises BadInput."""
    pairs: list[tuple[Any, Any]]
    if isinstance(value, str):
        pairs = [(word, word) for word in re.findall(r"[^\s,;|]+", value)]
    elif isinstance(value, dict) and style.form == "by-length":
        groups = (group if isinstance(group, list) else [None] for group in value.values())
        pairs = [(word, word) for group in groups for word in group]
    elif isinstance(value, dict):
        pairs = list(value.items())
    elif isinstance(value, list) and "word" in style.keys:
        place = read_place(style.keys["word"])
        pairs = [(value_at(entry, place), entry) for entry in value]
    else:
        pairs = [(word, word) for word in value] if isinstance(value, list) else [(None, None)]
    if not all(isinstance(word, str) for word, _ in pairs):
        raise BadInput("bad_file", "It is not a list of words.")
    return [(word.strip().lower(), entry) for word, entry in pairs]


def _is_bonus(style: ListFormat, entry: object) -> bool:
    key = style.keys.get(style.mark or "")
    mark = value_at(entry, read_place(key)) if key else entry
    if style.mark == "verdict":
        return mark == style.verdicts[1]
    return bool(mark) is (style.mark == "is_bonus")


def _lists(form: GridFormat, fields: JsonObject) -> JsonObject:
    lists = {name: fields[name] for name in LISTS if name in fields}
    sound = {}
    for name, value in lists.items():
        with contextlib.suppress(BadInput):
            sound[name] = entries_in(form.list_format(name), value)
            lists[name] = [word for word, _ in sound[name]]
    if "accepted" not in sound:
        return lists
    style, every = form.list_format("accepted"), lists.pop("accepted")
    if style.mark:
        lists.setdefault("bonus", [word for word, e in sound["accepted"] if _is_bonus(style, e)])
    elif not lists:  # The game has one list, which cannot show a word to be bonus.
        lists["bonus"] = []
    for name, other in (("listed", "bonus"), ("bonus", "listed")):
        if name not in lists and isinstance(lists.get(other), list):
            taken = set(map(str, lists[other]))
            lists[name] = [word for word in every if word not in taken]
    return lists
