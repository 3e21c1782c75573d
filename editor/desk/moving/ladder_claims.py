"""Finds the par and the routes that a game's own ladders state, whatever their keys.

A format takes only the keys that it can write again, so it passes over a par that is mostly wrong,
or a route with a bad step. Those are the very ones to report. They are found here by their names
and their content, and go into the adopted puzzle for `verify` to check.
"""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.moving.layout import PUZZLES_TRIED, mostly
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.desk.site.served import is_in_our_shape
from editor.exchange.boards.agreement import sample_of
from editor.exchange.boards.inference import OTHER_DAY, is_a_step
from editor.exchange.boards.questions import Answers
from editor.exchange.game_format.places import Place, name_of, place_text, value_at, walk
from editor.exchange.game_format.tables import LadderFormat
from editor.games.abilities import Adoptable
from editor.games.published import JsonObject
from editor.messages.errors import BadInput

_ROUTE = r"route|path|chain|solution|answer|rung|step|ladder|sequence"
_NAMED_LIKE_A_ROUTE = re.compile(rf"\b({_ROUTE})s?\b")
_NAMED_LIKE_PAR = re.compile(
    r"\b(par|steps?|moves?|changes|swaps|shortest|fewest|best|optim\w+|min|minim\w+|distance)\b"
)
_NAMED_LIKE_A_LENGTH = re.compile(rf"\b({_ROUTE})s? (len|length|size)\b|\brungs\b")
_OF_SOMETHING_ELSE = re.compile(
    r"\b(max\w*|limit|allowed|letters|word (len|length|size)|time|seconds|players?|average|avg)\b"
)
HIGHEST_PAR = 99  # A larger number is a score, or something else.
_ENOUGH_TO_SHOW = 5  # puzzles, for a number whose name says nothing


class Claims(NamedTuple):
    """What one ladder's file states."""

    fields: JsonObject  # its par and its first route, under Handcap's keys
    routes: list[tuple[str, list[str]]]  # every route, each with the game's key for it
    keys: set[str]  # the game's keys that were read

    def added_to(self, fields: JsonObject) -> JsonObject:
        """A ladder's fields, with the par and the route that they lack, and any further routes."""
        fields = self.fields | fields
        if (par := _number(fields.get("par"))) is not None:
            fields["par"] = par
        others = [
            {"key": k, "route": route} for k, route in self.routes if route != fields["route"]
        ]
        if others:
            fields["other_routes"] = others
        return fields


def _name(place: Place) -> str:
    return " ".join(name_of(place[: depth + 1]) for depth in range(len(place)))


def may_count_words(place: Place) -> bool:
    """Whether a number is named as a route's length, which may be one more than its steps."""
    return bool(_NAMED_LIKE_A_LENGTH.search(_name(place)))


def is_named_like_par(place: Place) -> bool:
    name = _name(place)
    is_par = _NAMED_LIKE_PAR.search(name) or may_count_words(place)
    return bool(is_par) and not (_OF_SOMETHING_ELSE.search(name) or OTHER_DAY.search(name))


def claims_in(
    desk: Desk, puzzles: Sequence[OldPuzzle], answers: Answers
) -> dict[OldPuzzle, Claims]:
    """The claims of those of an archive's puzzles that are ladders in another program's keys."""
    ladders = [old for old in puzzles if desk.catalog.game(old.mode).name == LadderFormat.GAME]
    ladders = [old for old in ladders if not is_in_our_shape(old.entry)]
    pars = _keys_for_par(desk, ladders, answers)
    return {old: _claims(old, pars, answers) for old in ladders}


def _claims(old: OldPuzzle, pars: dict[Place, int], answers: Answers) -> Claims:
    routes = list(_routes(old, answers))
    claims = Claims({}, routes, {key for key, _ in routes})
    if routes:
        claims.fields["route"] = routes[0][1]
    for place, excess in pars.items():
        number = _number(value_at(old.part.document, place))
        if number is not None and number > excess:
            claims.fields["par"] = number - excess
            claims.keys.add(place_text(place))
            break
    return claims


# Par


def _number(value: object) -> int | None:
    """A number that could be a par, however it is saved. A sheet's are text."""
    match = re.fullmatch(r"(\d{1,9})(\.0+)?", str(value).strip())
    return int(match[1]) if match and int(match[1]) <= HIGHEST_PAR else None


def _keys_for_par(desk: Desk, ladders: list[OldPuzzle], answers: Answers) -> dict[Place, int]:
    """The keys that may state par, the likeliest first, with 1 if it counts words and else 0."""
    excesses: dict[Place, list[int]] = defaultdict(list)  # by how much each is over the true par
    values: dict[Place, set[int]] = defaultdict(set)
    for old in sample_of(ladders, PUZZLES_TRIED):
        par = _true_par(desk, old)
        for place, value in walk(old.part.document):
            if par and (number := _number(value)) is not None:
                excesses[place].append(number - par)
                values[place].add(number)
    found = []
    for place, over in excesses.items():
        counts_words = over.count(1) > over.count(0) and (len(over) > 1 or may_count_words(place))
        excess = 1 if counts_words else 0
        is_told = answers.get("par") == place_text(place)
        is_named = is_named_like_par(place)
        is_shown = len(over) >= _ENOUGH_TO_SHOW and len(values[place]) > 1
        if is_told or is_named or (is_shown and mostly(over, excess.__eq__)):
            found.append(((is_told, is_named, over.count(excess)), place, excess))
    found.sort(key=lambda each: each[0], reverse=True)
    return {place: excess for _, place, excess in found}


def _true_par(desk: Desk, old: OldPuzzle) -> int | None:
    game = desk.catalog.game(old.mode)
    ends = {key: old.fields.get(key) for key in LadderFormat.NEEDED}
    with contextlib.suppress(BadInput):  # Its adoption will say what is wrong.
        if isinstance(game, Adoptable):
            return int(game.adopt(old.mode, ends | {"date": old.date}, desk.context).fields["par"])
    return None


# Routes


def _routes(old: OldPuzzle, answers: Answers) -> Iterator[tuple[str, list[str]]]:
    """Each route in a ladder's file, with any end that it leaves out put back."""
    start, target = (str(old.fields.get(end) or "").strip().lower() for end in LadderFormat.NEEDED)
    for place, value in walk(old.part.document):
        name, key = _name(place), place_text(place)
        if not place or OTHER_DAY.search(name):
            continue
        is_named = answers.get("route") == key or bool(_NAMED_LIKE_A_ROUTE.search(name_of(place)))
        for words in _runs_of_words(value):
            if not words or {*words} <= {start, target}:
                continue
            first = [] if words[0] == start else [start]
            last = [target] if target and words[-1] != target else []
            route = [*first, *words, *last]
            steps = [is_a_step(*pair) for pair in pairwise(route)]
            has_both_ends = not (first or last)
            # A list of the words that a game accepts makes many steps too, once it is sorted.
            is_like_a_route = words != sorted(words) and 2 * sum(steps) > len(steps)
            if {*map(len, words)} == {len(start)} and (
                has_both_ends or is_like_a_route or (is_named and any(steps))
            ):
                yield key, route


def _runs_of_words(value: object) -> list[list[str]]:
    """The words of a text, of a list, or of each of several such. A rung may be an object."""
    if isinstance(value, str):
        return [re.findall("[a-z]+", value.lower())]
    if not (isinstance(value, list) and value):
        return []
    if all(isinstance(each, str) and each.strip().isalpha() for each in value):
        return [[word.strip().lower() for word in value]]
    runs = [run for each in value if not isinstance(each, dict) for run in _runs_of_words(each)]
    if all(isinstance(each, dict) for each in value):
        for key in value[0]:
            runs += _runs_of_words([each.get(key) for each in value])
    return runs
