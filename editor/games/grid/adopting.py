"""Completes a grid puzzle that was made before Handcap, and corrects nothing in it."""

import contextlib
import dataclasses
import re

from editor.games.abilities import Adopted
from editor.games.grid.difficulty import rate
from editor.games.grid.formats import ModeRules, read_words
from editor.games.grid.modes import SHORTEST_WORDS, GridMode
from editor.games.grid.published import ACCEPTED, points_of, shipped_mode
from editor.games.grid.settings import mode_in
from editor.games.grid.tiles import (
    LONG_TILE,
    Letters,
    fingerprint,
    json_rows,
    read_any_tiles,
    read_letters,
    spelt,
)
from editor.games.grid.tracer import longest_attempt
from editor.games.history import Signature
from editor.games.models import SCORES, Rating
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.words.lexicon import ENABLE_VERSION, VERSION_NAME

_SHORTEST_ASSUMED = 3  # A shorter word is more likely a slip than a rule of the game.


def adopt(mode_name: str, fields: JsonObject, context: Context) -> Adopted:
    fields = {"bonus": []} | fields  # A game may have had only one list.
    for key in ("letters", *ACCEPTED):
        if fields.get(key) is None:
            raise BadInput("bad_file", f'It has no "{key}", which a grid puzzle needs.')
    listed, bonus = (read_words(verdict, fields[verdict]) for verdict in ACCEPTED)
    tidied: JsonObject = {"listed": listed, "bonus": bonus}
    featured = fields.get("word_of_the_day")
    if isinstance(featured, str):
        featured = tidied["word_of_the_day"] = featured.strip().lower()
    mode = _rules_played_by(mode_name, fields, [*listed, *bonus], context)
    if rules := ModeRules.of(mode):
        tidied["mode_rules"] = rules.model_dump(mode="json")
    letters: Letters = ()
    paths = {}
    with contextlib.suppress(BadInput):  # Letters that make no board are for verify to report.
        letters = read_letters(fields["letters"], mode)
        tidied["letters"] = json_rows(letters, mode)
        attempts = {word: longest_attempt(word, letters) for word in listed}
        paths = {
            word: list(path) for word, path in attempts.items() if spelt(path, letters) == word
        }
    facts = [context.vocabulary.facts(word) for word in listed if word.isalpha()]
    rating = rate(facts, mode)
    completed = {
        "size": mode.size,
        "min_length": mode.min_length,
        "letters": None,
        "listed": None,
        "bonus": None,
        "paths": paths,
        "points": points_of(listed, bonus, mode),
        "difficulty": rating._asdict(),
    }
    named = str(fields.get("lexicon"))
    is_ours = named.startswith("house-") and VERSION_NAME.fullmatch(named)
    pin = {"lexicon": named if is_ours else ENABLE_VERSION, "lexicon_assumed": True}
    puzzle = completed | fields | tidied | pin
    # A game's own format may carry only a part of these.
    if isinstance(points := puzzle["points"], dict):
        puzzle["points"] = points_of(listed, bonus, mode) | points
    if isinstance(given := puzzle["difficulty"], dict):
        puzzle["difficulty"] = _whole_difficulty(given, rating)
    words = tuple(word for word in listed if word.isalpha())
    board = fingerprint(letters) if letters else ""
    return Adopted(puzzle, Signature(board, words, tidied.get("word_of_the_day")))


def _whole_difficulty(given: JsonObject, ours: Rating) -> JsonObject:
    if type(score := given.get("score")) is int and 0 <= score <= 100:
        return Rating.of(score)._asdict() | given
    low, high = next(
        (span for name, span in SCORES.items() if name == given.get("label")), (0, 100)
    )
    return Rating.of(min(max(ours.score, low), high))._asdict() | given


def _rules_played_by(name: str, fields: JsonObject, words: list[str], context: Context) -> GridMode:
    """The team's mode, but with the shortest word and the long tiles that the puzzle shows."""
    if "mode_rules" in fields and (stated := shipped_mode(fields)):
        return stated
    mode = mode_in(context, name)
    shortest = fields.get("min_length")
    if type(shortest) is not int or shortest not in SHORTEST_WORDS:
        shortest = min([mode.min_length, *(len(w) for w in words if len(w) >= _SHORTEST_ASSUMED)])
    tiles = set(mode.tiles)
    with contextlib.suppress(BadInput):
        letters = read_any_tiles(fields["letters"], mode)
        tiles.update(tile for tile in letters if re.fullmatch(LONG_TILE, tile))
    return dataclasses.replace(mode, min_length=shortest, tiles=tuple(sorted(tiles)))
