"""Finds the two ends of a ladder or a bridge among another program's fields."""

import re
from itertools import pairwise

from editor.exchange.boards.inference import Ambiguous, Answers, one_of, own_place
from editor.exchange.game_format.places import Place, name_of, place_text, value_at, walk
from editor.games.published import JsonObject
from editor.words.vocabulary import load_vocabulary

ENDS = ("start", "target")
# The route shows which fields are the ends, but it holds both ways. Their names tell which way.
_NAMED_LIKE = {
    "start": re.compile(r"\b(start\w*|from|first|begin\w*|source|origin|top)\b"),
    "target": re.compile(r"\b(target|end\w*|to|last|final|goal|finish|dest\w*|bottom)\b"),
}
_NEVER_AN_END = re.compile(r"\b(mode|game|type|difficulty|level|author|editor|by|status|day)\b")


def _word(value: object) -> str | None:
    word = value.strip().lower() if isinstance(value, str) else ""
    return word if word in load_vocabulary().lexicon else None


def _is_a_ladder(words: list[str]) -> bool:
    return len(words) > 2 and all(
        len(one) == len(other) and sum(map(str.__ne__, one, other)) == 1
        for one, other in pairwise(words)
    )


def words_in(document: object) -> dict[Place, str]:
    """The fields that hold one word, and so might be an end."""
    fields = dict(walk(document))
    for place, value in walk(document):
        if isinstance(value, list) and len(value) == 2:  # The two ends, as a pair.
            fields |= {(*place, at): each for at, each in enumerate(value)}
    found = ((place, _word(value)) for place, value in fields.items())
    return {p: word for p, word in found if word and not _NEVER_AN_END.search(name_of(p))}


def route_in(document: object) -> tuple[Place, list[str]] | None:
    """The list whose words are a ladder, with those words."""
    for place, value in walk(document):
        if isinstance(value, list) and _is_a_ladder(words := [_word(v) or "" for v in value]):
            return place, words
    return None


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
        shown = {p: word for p, word in free.items() if _is_a_ladder(rungs) and word == rungs[at]}
        if end not in ends and (named or shown):
            ends[end] = one_of(named or shown, end, f"the {end}", answers)
    rest = [place for place in words if place not in ends.values()]
    if is_a_ladder and ends:
        length = len(str(value_at(document, next(iter(ends.values())))).strip())
        rest = [place for place in rest if len(words[place]) == length]
    missing = [end for end in ENDS if end not in ends]
    if missing and len(rest) > len(missing):
        raise Ambiguous(missing[0], f"the {missing[0]}", [*map(place_text, rest)])
    of_the_route = (
        {"start": (*route[0], 0), "target": (*route[0], len(route[1]) - 1)} if route else {}
    )
    return of_the_route | ends | dict(zip(missing, rest, strict=False))
