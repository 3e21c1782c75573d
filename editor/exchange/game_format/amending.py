"""Carries an amendment into a file that the game made itself, and changes nothing else in it."""

from typing import Any

from editor.exchange.game_format import reading
from editor.exchange.game_format.places import (
    Place,
    has_place,
    outside,
    place_text,
    read_place,
    value_at,
    with_value,
    without,
)
from editor.exchange.game_format.table_parts import ListFormat
from editor.exchange.game_format.tables import LISTS, GridFormat, LadderFormat
from editor.exchange.game_format.writing import Writer
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted


def amended(original: object, before: Writer, after: Writer) -> object:
    """A game's own document for the puzzle `before`, brought up to the puzzle `after`.

    A key changes only if Handcap's value for it differs between the two, so this needs no list of
    what follows from the words. A word that a grid loses is also taken out of any list that the
    format does not know. A ladder's is not, since the list may be a route, which that would break.
    Raises BadInput if the document has no place for the new revision.
    """
    form = after.form
    if not isinstance(form, GridFormat | LadderFormat):
        return original
    document = original
    for own, places in form.keys.items():
        if own in LISTS and isinstance(form, GridFormat):
            if before.value(own) == after.value(own):
                continue
            value = _word_list(own, form, original, after)
        elif (value := after.value(own)) == before.value(own):
            continue
        for place in places:
            document = _with_new_value(document, place, value, is_a_list=own in LISTS)
    if isinstance(form, GridFormat):
        withdrawn = set(before.words("accepted")) - set(after.words("accepted"))
        for place, value in outside(original, form.key_places).items():
            document = with_value(document, place, _without_words(value, withdrawn))
    if not after.is_in(document, "route"):
        raise BadInput("bad_format", "The game's file has no place for this revision's words.")
    return document


def _with_new_value(document: object, place: Place, value: object, *, is_a_list: bool) -> object:
    old = value_at(document, place)
    if not has_place(document, place) and not (is_a_list and value):
        return document
    if value is None and isinstance(old, list):
        return with_value(document, place, [])
    if value is None and isinstance(old, dict):
        return without(document, [place])
    return document if value is None else with_value(document, place, value)


def _word_list(name: str, form: GridFormat, original: object, writer: Writer) -> object:
    """A list in which each word that the file had keeps its place and its entry."""
    style = form.list_format(name)
    kept: dict[str, Any] = {}
    for other in sorted(form.keys.keys() & LISTS, key=lambda other: other != name):
        theirs, value = form.list_format(other), value_at(original, form.keys[other][0])
        if value and theirs.form == style.form:
            kept |= dict(reading.entries_in(theirs, value)) | kept
    own = [word for word, _ in reading.entries_in(style, _held(original, form, name))]
    words = writer.words(name)
    if own != sorted(own):  # A sorted list stays sorted. In any other, a new word goes last.
        order = {word: at for at, word in enumerate(own)}
        words.sort(key=lambda word: order.get(word, len(order)))
    entries = {word: writer.entry(word, style, kept.get(word)) for word in words}
    for word in words:
        if word not in kept and kept and style.form in ("objects", "keys"):
            _require_whole(word, entries[word], next(iter(kept.values())), style)
    return writer.word_list(style, entries)


def _held(original: object, form: GridFormat, name: str) -> object:
    return value_at(original, form.keys[name][0]) or []


def _require_whole(word: str, entry: object, model: object, style: ListFormat) -> None:
    """Refuses a new word's entry if it lacks something that the game has for its other words."""
    if isinstance(model, dict):
        known = [*style.places.values(), *map(read_place, style.constants)]
        lacking = [place_text(place) for place in outside(model, known)]
        is_whole = bool(style.value) or not lacking
    else:
        is_whole = type(entry) is type(model) and (
            bool(style.value) or not isinstance(model, list) or len(model) == len(style.keys)
        )
        lacking = []
    if not is_whole:
        what = quoted(lacking[0]) if lacking else "a value"
        raise BadInput(
            "bad_format",
            f"The game's file has {what} for each word, and Handcap cannot work that out for "
            f'{word.upper()}. A template can write it. Choose "Move a game onto Handcap", '
            'or run "handcap format learn".',
        )


def _without_words(value: Any, words: set[str]) -> Any:
    """A value without the items and keys that stand for these words."""

    def is_about_one(item: Any) -> bool:
        parts = [*item.values()] if isinstance(item, dict) else item
        if isinstance(parts, list):
            texts = [part for part in parts if isinstance(part, str) and part.isalpha()]
            return len(texts) == 1 < len(parts) and is_about_one(texts[0])
        return isinstance(item, str) and item.lower() in words

    if isinstance(value, list):
        return [_without_words(item, words) for item in value if not is_about_one(item)]
    if isinstance(value, dict):
        return {k: _without_words(v, words) for k, v in value.items() if not is_about_one(k)}
    return value
