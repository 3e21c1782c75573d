"""Works out what each of a puzzle's word lists is for: listed, bonus, both together, or refused.

Of two lists the more familiar is the listed one. One that may be of refused words is asked about.
"""

import re
from itertools import combinations, islice
from statistics import fmean
from typing import Any, NamedTuple

from editor.exchange.boards.questions import Ambiguous, Answers, OfMeaning, Reply, one_of
from editor.exchange.game_format.places import (
    Place,
    name_of,
    own_place,
    place_text,
    value_at,
    walk,
)
from editor.exchange.game_format.reading import entries_in
from editor.exchange.game_format.table_parts import ListFormat
from editor.messages.phrases import quoted, some_words
from editor.words.vocabulary import load_vocabulary

_FIELDS_TRIED = 20
_CLEARLY_MORE_FAMILIAR = 1.0  # An everyday word has about 4, and a rare one about -3.
NAMED_LIKE_REFUSED = re.compile(
    r"\b(bans?\b|bann|banlist|block|forbid|exclu|reject|invalid|refus|disallow|illegal|bad"
    r"|black|deny|denied|stop|ignor|omit|remov|censor|profan|rude|naughty|taboo|veto|trap|decoy"
    r"|wrong|penal|not\b|no\b|never|unaccept|offens|filter|discard|skip|nope)"
)


class WordList(NamedTuple):
    place: Place
    style: ListFormat
    words: frozenset[str]

    @property
    def familiarity(self) -> float:
        return _familiarity(self.words)


def _familiarity(words: frozenset[str]) -> float:
    vocabulary = load_vocabulary()
    known = [vocabulary.familiarity(word) for word in words if word in vocabulary.lexicon]
    return fmean(known) if known else 0.0


def refused_lists(lists: list[WordList], answers: Answers) -> list[WordList]:
    """The lists of words that the game refuses. Raises OfMeaning for one that may be such."""
    refused = []
    for each in lists:
        key = place_text(each.place)
        if key in (answers.get("listed"), answers.get("bonus"), answers.get("accepted")):
            continue
        facts = map(load_vocabulary().facts, each.words)
        is_rude = 2 * sum(fact.can_offend for fact in facts) > len(each.words)
        is_suspect = NAMED_LIKE_REFUSED.search(name_of(each.place)) or (is_rude and lists[1:])
        if key == answers.get("refused") or (is_suspect and "refused" in answers):
            refused.append(each)
        elif is_suspect and "bonus" not in name_of(each.place):
            raise OfMeaning(
                f"Does the game accept the words in {quoted(key)}, such as "
                f"{some_words(sorted(each.words), 3)}, or refuse them?",
                f"Say so with --key bonus={key} or --key refused={key}.",
                [
                    Reply("It refuses them", "refused", key),
                    Reply("It accepts them, as bonus words", "bonus", key),
                    Reply("It requires them, as listed words", "listed", key),
                ],
            )
    return refused


def roles_of(document: object, lists: list[WordList], answers: Answers) -> dict[str, WordList]:
    """Which list is the listed one, which the bonus one, and which both together."""
    roles = {
        role: each
        for role in ("listed", "bonus")
        for each in lists
        if place_text(each.place) == answers.get(role) or each.place == own_place(document, role)
    }
    # The same words may come again as the keys of their paths or definitions.
    ranked = sorted(lists, key=lambda each: (each not in roles.values(), each.style.form == "keys"))
    lists = list({each.words: each for each in reversed(ranked)}.values())[::-1]
    if not lists or len(roles) == 2:
        return roles
    everything = frozenset[str]().union(*(each.words for each in lists))
    whole = next((each for each in lists if each.words == everything), None)
    pairs = [pair for pair in combinations(lists, 2) if _are_apart(*pair)]
    pairs = [pair for pair in pairs if all(each in pair for each in roles.values())]
    halves = [pair for pair in pairs if pair[0].words | pair[1].words == everything]
    if len(halves) == 1 or (roles and len(pairs) == 1):
        roles = _of_two(*(halves or pairs)[0], roles, answers)
        return roles | ({"accepted": whole} if whole else {})
    if whole and whole not in roles.values():
        return _within(
            whole, [each for each in lists if each is not whole], roles, document, answers
        )
    if pairs and "listed" in answers and "listed" in roles:
        others = [each for pair in pairs for each in pair if each is not roles["listed"]]
        raise Ambiguous("bonus", "the bonus words", [place_text(each.place) for each in others])
    if roles:
        return roles
    raise Ambiguous("listed", "the listed words", [place_text(each.place) for each in lists])


def _are_apart(one: WordList, other: WordList) -> bool:
    # A word that is in both is a fault of the puzzle, and no reason to misread it.
    return 2 * len(one.words & other.words) < min(len(one.words), len(other.words))


def _of_two(
    one: WordList, other: WordList, roles: dict[str, WordList], answers: Answers
) -> dict[str, WordList]:
    if roles:
        is_listed = roles.get("listed") is one or roles.get("bonus") is other
    elif abs(lead := one.familiarity - other.familiarity) >= _CLEARLY_MORE_FAMILIAR:
        is_listed = lead > 0
    elif ("bonus" in name_of(one.place)) != ("bonus" in name_of(other.place)):
        is_listed = "bonus" in name_of(other.place)
    else:
        both = {one.place: one, other.place: other}
        is_listed = one_of(both, "listed", "the listed words", answers) == one.place
    return {"listed": one, "bonus": other} if is_listed else {"listed": other, "bonus": one}


def _within(
    whole: WordList,
    parts: list[WordList],
    roles: dict[str, WordList],
    document: object,
    answers: Answers,
) -> dict[str, WordList]:
    """The roles where one list holds every word, and a part of it or a mark may split them."""

    def lead(words: frozenset[str]) -> float:
        rest = whole.words - words
        return _familiarity(words) - _familiarity(rest) if words and rest else 0

    if roles:
        return roles | {"accepted": whole}
    if required := {p.place: p for p in parts if lead(p.words) >= _CLEARLY_MORE_FAMILIAR}:
        chosen = one_of(required, "listed", "the listed words", answers)
        return {"listed": required[chosen], "accepted": whole}
    entries = entries_in(whole.style, value_at(document, whole.place))
    for place, (one, other) in _marks(entries).items():
        gap = lead(frozenset(word for word, entry in entries if value_at(entry, place) == one))
        if abs(gap) >= _CLEARLY_MORE_FAMILIAR:
            listed, bonus = (one, other) if gap > 0 else (other, one)
            if isinstance(one, bool):
                style = with_fact(whole.style, "is_listed" if listed is True else "is_bonus", place)
            else:
                style = with_fact(whole.style, "verdict", place)
                style = style.model_copy(update={"verdicts": (listed, bonus)})
            return {"accepted": whole._replace(style=style)}
    return {"listed": whole}


def _marks(entries: list[tuple[str, Any]]) -> dict[Place, tuple[Any, Any]]:
    """The fields that split a list's entries in two, each with its two values."""
    places = {p: None for _, entry in entries for p, _ in walk(entry) if "" not in p and len(p) < 4}
    marks = {}
    for place in islice(places, _FIELDS_TRIED):
        values = [value_at(entry, place) for _, entry in entries]
        if all(isinstance(value, bool | None) for value in values):  # A false flag may be left out.
            marks[place] = True, False
        elif all(isinstance(value, str | int) for value in values):
            one, *others = dict.fromkeys(values)
            if len(others) == 1 and len(entries) > 2 and not _follows_length(entries, values):
                marks[place] = one, others[0]
    return marks


def _follows_length(entries: list[tuple[str, Any]], values: list[Any]) -> bool:
    """Whether values are numbers that a word's length decides, as its score often is."""
    pairs = {(len(word), value) for (word, _), value in zip(entries, values, strict=True)}
    is_a_measure = any(type(value) is int and value > 1 for value in values)
    return is_a_measure and len(pairs) == len(dict(pairs))


def with_fact(style: ListFormat, what: str, place: Place) -> ListFormat:
    """A list's format with one more thing about each word, at this place in its entry."""
    change: dict[str, Any] = {"keys": style.keys | {what: place_text(place)}}
    return style.model_copy(update=change if place else {"value": what})
