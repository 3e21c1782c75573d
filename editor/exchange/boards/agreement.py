"""Settles one reading for many puzzles, since a single day can mislead.

One day may have no bonus words, or two lists that are equally familiar. So a sample of the puzzles
is inferred one by one, and each of Handcap's keys goes to the field that most of them gave it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from editor.exchange.boards.questions import Ambiguous, OfMeaning
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.game_format.places import Place, place_text, value_at
from editor.exchange.game_format.tables import LISTS, GameFormat
from editor.games.published import JsonObject
from editor.messages.errors import BadInput

_TRIED_OF_EACH_SHAPE = 12
_MOST_SHAPES = 40
_T = TypeVar("_T")


def sample_of(items: Sequence[_T], size: int) -> list[_T]:
    """The first and last item and some between, in order. The same items give the same sample."""
    if len(items) <= size:
        return list(items)
    between = random.Random(0).sample(range(1, len(items) - 1), size - 2)
    return [items[at] for at in (0, *sorted(between), -1)]


def agreed_readings(
    reader: BoardReader, puzzles: Sequence[tuple[object, BoardOrigin]]
) -> tuple[GameFormat, ...]:
    """A reading for each place in which puzzles keep their board.

    Raises a Question that no number of puzzles can settle. Other faults are left for each puzzle.
    """
    by_shape = defaultdict(list)
    for document, source in puzzles if len(puzzles) > 1 else ():
        if isinstance(document, dict) and not reader.format_of(document):
            by_shape[frozenset(document)].append((document, source))
    votes = defaultdict(list)
    for alike in sorted(by_shape.values(), key=len, reverse=True)[:_MOST_SHAPES]:
        for document, source in sample_of(alike, _TRIED_OF_EACH_SHAPE):
            try:
                form = reader.inferred(document, source)
            except OfMeaning:
                raise
            except BadInput:
                continue
            if form:
                votes[form.GAME, form.keys.get(form.NEEDED[0])].append((document, form))
    return tuple(map(_most_agreed, votes.values()))


def _most_agreed(votes: list[tuple[JsonObject, GameFormat]]) -> GameFormat:
    def lists_of(form: GameFormat) -> tuple[tuple[Place, ...] | None, ...]:
        return tuple(form.keys.get(name) for name in LISTS)

    # The reading that accounts for most lists, and of those the commonest.
    counts = Counter(lists_of(form) for _, form in votes)
    lists = max(counts, key=lambda lists: (len(LISTS) - lists.count(None), counts[lists]))
    listed, bonus, accepted = lists
    if listed and bonus and 2 * counts[bonus, listed, accepted] >= counts[lists]:
        raise Ambiguous("listed", "the listed words", [place_text(listed[0]), place_text(bonus[0])])
    forms = [form for _, form in votes if lists_of(form) == lists]
    keys = {name: places for name, places in zip(LISTS, lists, strict=True) if places}
    claims = Counter(claim for _, form in votes for claim in form.keys.items())
    for (own, places), count in claims.most_common():
        with_a_value = sum(bool(value_at(document, places[0])) for document, _ in votes)
        if own not in (*keys, *LISTS) and places not in keys.values() and 2 * count >= with_a_value:
            keys[own] = places
    # An empty list does not show how its words are written.
    fullest = max(forms, key=lambda form: (len(getattr(form, "lists", ())), "route" in form.keys))
    return fullest.model_copy(
        update={"keys": {k: keys[k] for k in fullest.keys | keys if k in keys}}
    )
