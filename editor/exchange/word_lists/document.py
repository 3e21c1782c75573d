"""Reads a word list from JSON: strings, objects or keys, wrapped or not."""

from typing import Any

from editor.exchange.game_format.places import Place, name_of, outside, place_text, value_at, walk
from editor.exchange.limits import MOST_WORDS, too_many_rows
from editor.exchange.sheets.summaries import summary_rows
from editor.exchange.word_lists.headings import heading_rows
from editor.exchange.word_lists.word_file import A_HEADING, A_SUMMARY, WordFile
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.vocabulary import load_vocabulary

_ENTRIES_TRIED = 50


def words_in_document(document: object) -> WordFile:
    found = WordFile()
    entries = _entries(document, found)
    if len(entries) > MOST_WORDS:
        raise too_many_rows(MOST_WORDS)
    place = _place_of_the_word(entries[:_ENTRIES_TRIED])
    words = [entry if isinstance(entry, str) else value_at(entry, place) for entry in entries]
    reasons = _extra_rows(entries, words)
    for number, (entry, word) in enumerate(zip(entries, words, strict=True), 1):
        if reason := reasons.get(number - 1):
            found.pass_over(f"entry {number}", str(word), reason)
        elif isinstance(word, str):
            found.take(f"entry {number}", word.strip())
        else:
            found.pass_over(f"entry {number}", str(entry), "not a word")
    if entries and isinstance(entries[0], dict):
        found.unread += [quoted(place_text(key)) for key in outside(entries[0], [place])]
    return found


def _extra_rows(entries: list[Any], words: list[Any]) -> dict[int, str]:
    """The headings and summaries, by index, of a sheet that was saved as JSON."""
    rows = []
    for entry, word in zip(entries, words, strict=True):
        values = [*entry.values()] if isinstance(entry, dict) else entry
        beside = [value for value in values if value != word] if isinstance(values, list) else []
        rows.append([str(word), *("" if value is None else str(value) for value in beside)])
    # An object has its headings in its keys.
    headings = heading_rows(rows) if entries and isinstance(entries[0], list) else set()
    summaries = summary_rows(rows, 0, headings)
    return dict.fromkeys(headings, A_HEADING) | dict.fromkeys(summaries, A_SUMMARY)


def _entries(value: object, found: WordFile) -> list[Any]:
    """The entries of the one list in a document. Its wrappers' other keys are noted as unread."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if all(len(key) == 1 or key.isdigit() for key in value):  # By length, or by first letter.
        return [entry for group in value.values() for entry in _entries(group, found)]
    holders = [key for key, inner in value.items() if inner and isinstance(inner, list | dict)]
    key = _key_of_the_list(value, holders)
    if key is None:  # Such as {"otter": 50, "stoat": 30}.
        found.unread += ["what stands beside each word"]
        return list(value)
    found.unread += [quoted(other) for other in value if other != key]
    return _entries(value[key], found)


def _key_of_the_list(fields: dict[str, Any], holders: list[str]) -> str | None:
    """Which of the `holders` has the words under it. None if the keys themselves are the words."""
    if len(fields) == 1 and holders and isinstance(fields[holders[0]], list):
        return holders[0]
    named = [key for key in holders if _is_named_for_words(key, fields[key])]
    if len(named) == 1:
        return named[0]
    if len(holders) > 1 and _are_lists_of_words(fields, holders):
        names = " and ".join(map(quoted, holders[:5]))
        raise BadInput("ambiguous", f"It holds several lists: {names}. Put each in its own file.")
    return holders[0] if len(holders) == 1 and len(fields) > 1 else None


def _is_named_for_words(key: str, value: object) -> bool:
    return any("words" in name_of((key, *place)) for place, _ in walk(value))


def _are_lists_of_words(fields: dict[str, Any], keys: list[str]) -> bool:
    """Whether a few keys name lists, as against many words that each have their senses."""
    lists = (fields[key] for key in keys)
    return len(keys) < 10 and all(
        isinstance(each, list) and all(str(word).isalpha() for word in each[:5]) for each in lists
    )


def _place_of_the_word(entries: list[Any]) -> Place:
    """The field that is named "word", or else the one that holds the most different words."""
    first = next((entry for entry in entries if not isinstance(entry, str)), None)
    fields = walk(first) if isinstance(first, dict) else ()
    if isinstance(first, list):
        fields = (((at,), each) for at, each in enumerate(first))
    places = [place for place, value in fields if isinstance(value, str)]

    def merit(place: Place) -> tuple[bool, int]:
        texts = {str(value_at(entry, place)).lower() for entry in entries}
        return name_of(place) == "word", sum(text in load_vocabulary().lexicon for text in texts)

    return max(places, key=merit, default=())
