"""Fills in the keys that a grid puzzle from before Handcap lacks.

Nothing in the puzzle is corrected: players had it as it is, so its faults are left for `verify`
to report. Only its spelling is tidied, such as the case and order of its words.
"""

import contextlib
import dataclasses
import re

from editor.games.abilities import Adopted
from editor.games.context import Context
from editor.games.grid.difficulty import effort_of, rate
from editor.games.grid.formats import ModeRules, PlayableGrid, read_words, with_words
from editor.games.grid.modes import SHORTEST_WORDS, GridMode
from editor.games.grid.published import shipped_mode
from editor.games.grid.settings import mode_in
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import (
    LONG_TILE,
    Letters,
    Path,
    fingerprint,
    json_rows,
    read_any_tiles,
    read_letters,
)
from editor.games.history import Signature
from editor.games.models import SCORES, Rating
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.words.lexicon import ENABLE_VERSION, VERSION_NAME
from editor.words.trie import Trie
from editor.words.verdict import ReadingLevel

_SHORTEST_ASSUMED = 3  # A shorter word is more likely a slip than a rule of the game.


def adopt(mode_name: str, fields: JsonObject, context: Context) -> Adopted:
    """The puzzle with every key filled in. Raises BadInput if it lacks letters or words."""
    fields = {"bonus": []} | fields  # A game may have had only one list.
    for key in ("letters", "listed", "bonus"):
        if fields.get(key) is None:
            raise BadInput("bad_file", f'It has no "{key}", which a grid puzzle needs.')
    listed = read_words("listed", fields["listed"])
    bonus = read_words("bonus", fields["bonus"])

    # These replace the file's own values.
    tidied: JsonObject = {"listed": listed, "bonus": bonus}
    featured = None
    if isinstance(written := fields.get("word_of_the_day"), str):
        featured = tidied["word_of_the_day"] = written.strip().lower()
    mode = _rules_played_by(mode_name, fields, [*listed, *bonus], context)
    if rules := ModeRules.of(mode):
        tidied["mode_rules"] = rules.model_dump(mode="json")
    letters: Letters = ()
    with contextlib.suppress(BadInput):  # Letters that make no board are for verify to report.
        letters = read_letters(fields["letters"], mode)
        tidied["letters"] = json_rows(letters, mode)
    tidied["lexicon"] = _assumed_lexicon(fields)
    tidied["lexicon_assumed"] = True

    # These are used only where the file has no value of its own.
    words = tuple(word for word in listed if word.isalpha())
    rating = _rating(words, letters, mode)
    derived = with_words({}, PlayableGrid(mode, letters, listed, bonus, featured))
    defaults: JsonObject = {
        "size": mode.size,
        "min_length": mode.min_length,
        "letters": None,  # always replaced, and here to fix the order of the file's keys
        **derived,
        "difficulty": rating._asdict(),
    }

    puzzle = defaults | fields | tidied
    # A game's own format may hold only part of an object, such as the listed points alone.
    for key, value in derived.items():
        if key != "paths" and isinstance(value, dict) and isinstance(puzzle[key], dict):
            puzzle[key] = value | puzzle[key]
    if isinstance(puzzle["difficulty"], dict):
        puzzle["difficulty"] = _completed_difficulty(puzzle["difficulty"], rating)
    return Adopted(puzzle, Signature(fingerprint(letters) if letters else "", words, featured))


def _rating(words: tuple[str, ...], letters: Letters, mode: GridMode) -> Rating:
    """The difficulty of finding these words, whether or not each is on the board."""
    paths: dict[str, list[Path]] = {}
    if letters:
        with contextlib.suppress(TooManyPaths):
            paths = solve(letters, Trie.of(filter(str.isascii, words)), 1)
    return rate(sum(effort_of(word, paths.get(word, ()), mode) for word in words), mode)


def _assumed_lexicon(fields: JsonObject) -> str:
    """The version of the house word list that the file names, or else that of ENABLE."""
    named = str(fields.get("lexicon"))
    if named.startswith("house-") and VERSION_NAME.fullmatch(named):
        return named
    return ENABLE_VERSION


def _completed_difficulty(given: JsonObject, computed: Rating) -> JsonObject:
    """A difficulty that may lack its score or its label, with that part filled in to match."""
    score = given.get("score")
    if type(score) is not int or not 0 <= score <= 100:
        score = computed.score
        for label, (low, high) in SCORES.items():
            if label == given.get("label"):
                score = min(max(score, low), high)
    return Rating.of(score)._asdict() | given


def _rules_played_by(name: str, fields: JsonObject, words: list[str], context: Context) -> GridMode:
    """The team's mode, changed to allow the puzzle's shortest word and its long tiles."""
    if "mode_rules" in fields and (stated := shipped_mode(fields)):
        return stated
    # Its words were not chosen by Handcap's rule for early readers, so it is not held to that.
    mode = dataclasses.replace(mode_in(context, name), reading_level=ReadingLevel.FLUENT)
    shortest = fields.get("min_length")
    if type(shortest) is not int or shortest not in SHORTEST_WORDS:
        lengths = [len(word) for word in words if len(word) >= _SHORTEST_ASSUMED]
        shortest = min([mode.min_length, *lengths])
    tiles = set(mode.tiles)
    with contextlib.suppress(BadInput):
        letters = read_any_tiles(fields["letters"], mode)
        tiles.update(tile for tile in letters if re.fullmatch(LONG_TILE, tile))
    return dataclasses.replace(mode, min_length=shortest, tiles=tuple(sorted(tiles)))
