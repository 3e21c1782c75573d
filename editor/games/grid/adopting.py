"""Completes a grid puzzle that was made before Handcap, and corrects nothing in it."""

import contextlib
import dataclasses
import re

from editor.errors import BadInput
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
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.words.lexicon import ENABLE_VERSION, VERSION_NAME

_SHORTEST_ASSUMED = 3  # A shorter word is more likely a slip than a rule of the game.


def adopt(mode_name: str, fields: JsonObject, context: Context) -> Adopted:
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
    completed = {
        "size": mode.size,
        "min_length": mode.min_length,
        "letters": None,
        "listed": None,
        "bonus": None,
        "paths": paths,
        "points": points_of(listed, bonus, mode),
        "difficulty": rate(facts, mode)._asdict(),
    }
    named = str(fields.get("lexicon"))
    is_ours = named.startswith("house-") and VERSION_NAME.fullmatch(named)
    pin = {"lexicon": named if is_ours else ENABLE_VERSION, "lexicon_assumed": True}
    puzzle = completed | fields | tidied | pin
    words = tuple(word for word in listed if word.isalpha())
    board = fingerprint(letters) if letters else ""
    return Adopted(puzzle, Signature(board, words, tidied.get("word_of_the_day")))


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
