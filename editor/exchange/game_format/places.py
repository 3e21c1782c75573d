"""Places in a JSON document, written like `board.tiles` or `sheets[0].grid`."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from editor.games.models import tidy_key
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

Place = tuple[str | int, ...]

_DEEPEST = 10
_KEY = r"(?:[^.\[\\]|\\.)+"
_PLACE = re.compile(rf"(?:{_KEY}|\[\d\])(?:\.{_KEY}|\[\d\]){{0,{_DEEPEST}}}")


def read_place(text: object) -> Place:
    """The steps of a place. A lone dot is the whole document."""
    if text == ".":
        return ()
    if not isinstance(text, str) or not _PLACE.fullmatch(text):
        example = 'such as "words", "board.tiles" or "sheets[0].grid"'
        raise BadInput("bad_settings", f"{quoted(text)} is not a key of the game's, {example}.")
    return _steps(text)


@functools.lru_cache(maxsize=256)
def _steps(text: str) -> Place:
    steps = re.findall(rf"\[(\d)\]|({_KEY})", text)
    return tuple(int(index) if index else re.sub(r"\\(.)", r"\1", key) for index, key in steps)


def place_text(place: Place) -> str:
    """A place as `read_place` takes it. A dot that is part of a key gets a backslash."""
    steps = (
        f"[{step}]" if isinstance(step, int) else "." + re.sub(r"[.\[\\]", r"\\\g<0>", step)
        for step in place
    )
    return "".join(steps).removeprefix(".") or "."


def name_of(place: Place) -> str:
    """The last key of a place as lower-case words: `meta.printDate` gives "print date"."""
    key = next((step for step in reversed(place) if isinstance(step, str)), "")
    return " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", key)).lower()


def own_place(document: object, key: str) -> Place | None:
    """Where a document has a key under Handcap's own name."""
    keys = document if isinstance(document, dict) else ()
    return next(((theirs,) for theirs in keys if tidy_key(theirs) == key), None)


def overlap(one: Place, other: Place) -> bool:
    """Whether two places are the same, or one is inside the other."""
    return one[: len(other)] == other[: len(one)]


def value_at(document: Any, place: Place) -> Any:
    """What a document holds at a place, or None."""
    for step in place:
        if isinstance(step, int):
            is_there = isinstance(document, list) and step < len(document)
        else:
            is_there = isinstance(document, dict) and step in document
        if not is_there:
            return None
        document = document[step]
    return document


def with_value(document: Any, place: Place, value: object) -> Any:
    """A copy of a document with a value put at a place, and any levels above it made."""
    if not place:
        return value
    step = place[0]
    inner = with_value(value_at(document, (step,)), place[1:], value)
    if isinstance(step, str):
        return (document if isinstance(document, dict) else {}) | {step: inner}
    items = document if isinstance(document, list) else []
    return [*items[:step], *[None] * (step - len(items)), inner, *items[step + 1 :]]


def without(document: Any, places: Collection[Place]) -> Any:
    """A copy of a document without what is at these places, or any part that this leaves empty."""
    inner = defaultdict(set)
    for place in places:
        if place:
            inner[place[0]].add(place[1:])
    if not (inner and isinstance(document, dict | list)):
        return document
    kept = {}
    for step, value in document.items() if isinstance(document, dict) else enumerate(document):
        if step not in inner:
            kept[step] = value
        elif () not in inner[step] and (rest := without(value, inner[step])):
            kept[step] = rest
    return kept if isinstance(document, dict) else [*kept.values()]


def has_place(document: Any, place: Place) -> bool:
    """Whether a document has a value at a place, even a null."""
    holder = value_at(document, place[:-1])
    if place and isinstance(holder, dict):
        return place[-1] in holder
    return value_at(document, place) is not None


def _children(value: object) -> dict[str | int, Any]:
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        return {0: value[0]}  # A wrapper. Any other list is one value.
    return dict(value) if isinstance(value, dict) else {}


def walk(document: object, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every value of a document with its place, an object before what it holds."""
    yield place, document
    for step, value in _children(document).items():
        yield from walk(value, (*place, step))


def outside(document: object, used: Collection[Place], place: Place = ()) -> dict[Place, Any]:
    """The parts of a document that none of these places covers, each as large as it can be."""
    if place in used:
        return {}
    if place and not any(overlap(place, each) for each in used):
        return {place: document}
    parts = (outside(value, used, (*place, step)) for step, value in _children(document).items())
    return {inner: value for part in parts for inner, value in part.items()}
