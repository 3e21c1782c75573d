"""Finds the two ends of a ladder or a bridge among another program's fields."""

import re

from editor.exchange.boards.inference import is_known_word, ladder_in
from editor.exchange.boards.questions import Ambiguous, Answers, one_of
from editor.exchange.dates import date_text
from editor.exchange.game_format.places import (
    Place,
    name_of,
    overlap,
    own_place,
    place_text,
    value_at,
    walk,
)
from editor.exchange.game_format.reading import lower
from editor.games.published import JsonObject

ENDS = ("start", "target")
# The route shows which fields are the ends, but it holds both ways. Their names tell which way.
_NAMED_LIKE = {
    "start": re.compile(r"\b(start\w*|from|first|begin\w*|source|origin|top)\b"),
    "target": re.compile(r"\b(target|end\w*|to|last|final|goal|finish|dest\w*|bottom)\b"),
}
_NEVER_AN_END = re.compile(r"\b(mode|game|type|difficulty|level|author|editor|by|status|day)\b")


def _word(value: object, place: Place) -> str | None:
    """A field's word. One that no list has counts if its name says that it is an end."""
    word = value.strip().lower() if isinstance(value, str) else ""
    is_a_word = word.isalpha() and (is_named_like_an_end(place) or is_known_word(word))
    return word if is_a_word and len(word) > 1 else None


def words_in(document: object) -> dict[Place, str]:
    """The fields that hold one word, and so might be an end."""
    fields = dict(walk(document))
    for place, value in walk(document):
        if isinstance(value, list) and len(value) == 2:  # The two ends, as a pair.
            fields |= {(*place, at): each for at, each in enumerate(value)}
    found = ((place, _word(value, place)) for place, value in fields.items())
    return {p: word for p, word in found if word and not _NEVER_AN_END.search(name_of(p))}


def route_in(document: object) -> tuple[Place, list[str]] | None:
    """The list or text whose words are a ladder, with those words."""
    for place, value in walk(document):
        if words := ladder_in(value):
            return place, words
    return None


def looks_like_a_ladder(fields: JsonObject) -> bool:
    """Whether an object's own fields have two ends of one length, as a ladder's are."""
    texts = {(key,): value for key, value in fields.items() if isinstance(value, str)}
    words = {place: word for place, word in words_in(fields).items() if len(place) == 1}
    named = [word for place, word in words.items() if is_named_like_an_end(place)]
    has_other_text = any(not (p in words or date_text(text)) for p, text in texts.items())
    pair = named if named or has_other_text else [*words.values()]
    return len(pair) == 2 and len(pair[0]) == len(pair[1])


def shows_ends(fields: JsonObject) -> bool:
    """Whether an object is itself a ladder or a bridge, and no wrapper of them."""
    level = {key: value for key, value in fields.items() if not isinstance(value, dict)}
    words, route = [place for place in words_in(level) if len(place) == 1], route_in(level)
    return len(words) > 1 or any(map(is_named_like_an_end, words)) or bool(route)


def is_named_like_an_end(place: Place) -> bool:
    return any(pattern.search(name_of(place)) for pattern in _NAMED_LIKE.values())


def infer_ends(document: object, answers: Answers, *, is_a_ladder: bool) -> dict[str, Place]:
    """Where a document has its start and its target. It may have neither, or only a start."""
    words, route = words_in(document), route_in(document)
    own = {"start": own_place(document, "letters")}  # as a sheet heads a board of any game
    own |= {end: place for end in ENDS if (place := own_place(document, end))}
    ends = {end: place for end, place in own.items() if place}
    ends |= {end: place for end in ENDS for place in words if place_text(place) == answers.get(end)}
    for end, at in zip(ENDS, (0, -1), strict=True):
        free = {place: word for place, word in words.items() if place not in ends.values()}
        named = {p: word for p, word in free.items() if _NAMED_LIKE[end].search(name_of(p))}
        rungs = route[1] if route else list(words.values())  # A sheet has a column for each.
        shown = {p: word for p, word in free.items() if ladder_in(rungs) and word == rungs[at]}
        if end not in ends and (named or shown):
            ends[end] = one_of(named or shown, end, f"the {end}", answers)
    rest = [place for place in words if place not in ends.values()]
    if is_a_ladder and ends:
        length = len(str(value_at(document, next(iter(ends.values())))).strip())
        rest = [place for place in rest if len(words[place]) == length]
    missing = [end for end in ENDS if end not in ends]
    if missing and len(rest) > len(missing):
        raise Ambiguous(missing[0], f"the {missing[0]}", [*map(place_text, rest)])
    ends |= dict(zip(missing, rest, strict=False))
    if route and is_a_ladder:
        return ends | {"route": route[0]}
    for place, _ in walk(document) if is_a_ladder else ():
        is_free = place and not any(overlap(place, end) for end in ends.values())
        if is_free and omitted_from_route(document, ends | {"route": place}):
            return ends | {"route": place}  # It is too short to look like a route by itself.
    if "start" in ends and "target" not in ends:
        ends |= _unreadable_target(document, ends["start"])
    return ends


def omitted_from_route(document: object, places: dict[str, Place]) -> tuple[str, ...]:
    """The ends without which a ladder's route is written."""
    if not {*ENDS, "route"} <= places.keys():
        return ()
    start, target, words = (lower(value_at(document, places[key])) for key in (*ENDS, "route"))
    words = re.findall(r"\w+", words) if isinstance(words, str) else words
    if not (isinstance(words, list) and words):
        return ()
    whole = list(dict.fromkeys(map(str, [start, *words, target])))
    omitted = tuple(
        end for end, word in zip(ENDS, (start, target), strict=True) if word not in words
    )
    return omitted if ladder_in(whole) else ()


def _unreadable_target(document: object, start: Place) -> dict[str, Place]:
    """A field that seems to be the target though it holds no known word.

    It is taken for the target, so that the ladder is refused for it and not given the usual one.
    """
    length = len(str(value_at(document, start)))
    for place, value in walk(document):
        if place == start or not place or date_text(value) or _NEVER_AN_END.search(name_of(place)):
            continue
        is_named = _NAMED_LIKE["target"].fullmatch(name_of(place).removesuffix(" word"))
        is_alike = isinstance(value, str) and value.isalpha() and len(value) == length
        if is_named or is_alike:
            return {"target": place}
    return {}
