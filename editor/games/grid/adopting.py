"""Completes a grid puzzle that was made before Handcap, and corrects nothing in it."""

import contextlib

from editor.errors import BadInput
from editor.games.abilities import Adopted
from editor.games.grid.difficulty import rate
from editor.games.grid.formats import read_words
from editor.games.grid.modes import MODES
from editor.games.grid.published import ACCEPTED, points_of
from editor.games.grid.tiles import fingerprint, read_letters, rows_of
from editor.games.grid.tracer import longest_attempt
from editor.games.history import Signature
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.words.lexicon import ENABLE_VERSION, VERSION_NAME


def adopt(mode_name: str, fields: JsonObject, context: Context) -> Adopted:
    mode = MODES[mode_name]
    for key in ("letters", *ACCEPTED):
        if fields.get(key) is None:
            raise BadInput("bad_file", f'It has no "{key}", which a grid puzzle needs.')
    listed, bonus = (read_words(verdict, fields[verdict]) for verdict in ACCEPTED)
    tidied: JsonObject = {"listed": listed, "bonus": bonus}
    featured = fields.get("word_of_the_day")
    if isinstance(featured, str):
        featured = tidied["word_of_the_day"] = featured.strip().lower()
    letters, paths = "", {}
    with contextlib.suppress(BadInput):  # Letters that make no board are for verify to report.
        letters = read_letters(fields["letters"], mode)
        tidied["letters"] = rows_of(letters)
        attempts = {word: longest_attempt(word, letters) for word in listed}
        paths = {word: list(path) for word, path in attempts.items() if len(path) == len(word)}
    facts = [context.vocabulary.facts(word) for word in listed if word.isalpha()]
    completed = {
        "size": mode.size,
        "min_length": mode.min_length,
        "letters": None,
        "listed": None,
        "bonus": None,
        "paths": paths,
        "points": points_of(listed, bonus),
        "difficulty": rate(facts, mode)._asdict(),
    }
    named = str(fields.get("lexicon"))
    is_ours = named.startswith("house-") and VERSION_NAME.fullmatch(named)
    pin = {"lexicon": named if is_ours else ENABLE_VERSION, "lexicon_assumed": True}
    puzzle = completed | fields | tidied | pin
    words = tuple(word for word in listed if word.isalpha())
    board = fingerprint(letters) if letters else ""
    return Adopted(puzzle, Signature(board, words, tidied.get("word_of_the_day")))
