"""Finds every fault in a grid puzzle's file. Approval, publishing and `verify` all use this.

Each word is traced again with `tracer`, which shares no search code with the solver that found
it, so a bug in the solver cannot vouch for itself. The solver is used only for the opposite
question: whether the file lacks a word that the board has.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from pydantic import ValidationError

from editor.games.context import Context
from editor.games.grid.formats import (
    ACCEPTED,
    DERIVED_KEYS,
    GridPuzzleFile,
    PlayableGrid,
    derived_json,
    points_of,
)
from editor.games.grid.modes import GridMode
from editor.games.grid.published import NO_RULES, PublishedGrid, shipped_mode
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import Letters, read_letters, tile_rows
from editor.games.grid.tracer import is_path_of, obstacle
from editor.games.models import faults
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted, some_words
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict
from editor.words.vocabulary import load_vocabulary


def verify(published: PublishedGrid, context: Context) -> list[Finding]:
    """Every fault and advisory. Whatever can be read is checked, so one fault hides no other."""
    puzzle = published.fields
    messages = list(_model_faults(puzzle))
    lexicon = None
    try:
        lexicon = published.lexicon(published.lexicon_version)
    except BadInput as error:
        messages.append(error.message)
    mode = shipped_mode(puzzle)
    if mode is None:
        return [Finding(message) for message in (*messages, NO_RULES)]
    letters: Letters = ()
    try:
        letters = read_letters(puzzle.get("letters"), mode)
    except BadInput as error:
        messages.append(error.message)
    listed, bonus = _words_among(puzzle.get("listed")), _words_among(puzzle.get("bonus"))
    grid = PlayableGrid(mode, letters, listed, bonus, published.featured)
    messages += _shape_faults(puzzle, grid)
    messages += _word_faults(grid, lexicon)
    omissions: list[Finding] = []
    if all(isinstance(puzzle.get(verdict), list) for verdict in ACCEPTED):
        messages += _list_faults(published, grid)
        messages += _word_of_the_day_faults(published, grid)
        messages += _path_faults(puzzle, grid)
        messages += _derived_key_faults(puzzle, grid)
        if letters and lexicon and published.log is not None:
            omissions += _missing_words(published, grid, lexicon, context)
    return [*map(Finding, messages), *omissions, *_barred_words(published, grid, context)]


def _model_faults(puzzle: JsonObject) -> Iterator[str]:
    """One fault for each key that is missing or holds the wrong kind of value."""
    try:
        GridPuzzleFile.model_validate(puzzle)
    except ValidationError as error:
        # Grouped by key, or one mistake in how paths are written would be reported for every tile.
        for key, group in groupby(faults(error), lambda fault: re.split("[.:]", fault)[0]):
            first, *others = group
            if others:
                yield f'{first} "{key}" has {counted(len(others), "other fault")}.'
            else:
                yield first
    if puzzle.get("schema") is True:  # Python takes true for 1, and no game will.
        yield "schema: it must be 1, not true."


def _words_among(value: object) -> list[str]:
    """The strings in a value that should be a list of words, but may be anything."""
    return [word for word in value if isinstance(word, str)] if isinstance(value, list) else []


def _word_faults(grid: PlayableGrid, lexicon: Lexicon | None) -> Iterator[str]:
    for written in dict.fromkeys(grid.listed + grid.bonus):
        word = written.lower()
        if not (word.isascii() and word.isalpha()):
            yield f"{quoted(written.upper())} is not a word: a word has only the letters A to Z."
            continue
        if word != written:
            yield f"{word.upper()} is not written in lower case."
        if grid.letters and (cause := obstacle(word, grid.letters, grid.mode, None)):
            yield cause.message
        if lexicon and word not in lexicon:
            yield f"{word.upper()} is not in the word list that it uses, {lexicon.description}."


def _shape_faults(puzzle: JsonObject, grid: PlayableGrid) -> Iterator[str]:
    mode = grid.mode
    for key, wanted in (("size", mode.size), ("min_length", mode.min_length)):
        if key in puzzle and puzzle[key] != wanted:
            yield f'Its "{key}" is {quoted(puzzle[key])}, but that of {mode.label} is {wanted}.'
    if not grid.letters:
        return
    rows = puzzle["letters"]
    if not isinstance(rows, list):
        return  # The check against the model has reported it.
    if len(rows) != mode.size:
        yield f"Its letters are not in the {mode.size} rows of {mode.label}."
    elif mode.tiles and rows != tile_rows(grid.letters):
        yield f"Its letters are not rows of tiles, which games expect of {mode.label}."
    elif not mode.tiles and any(isinstance(row, list) for row in rows):
        yield f"Its letters are not a string for each row, which games expect of {mode.label}."


def _list_faults(published: PublishedGrid, grid: PlayableGrid) -> Iterator[str]:
    puzzle = published.fields
    for word in sorted(set(grid.listed) & set(grid.bonus)):
        yield f"{word.upper()} is both listed and bonus."
    points = points_of(grid).model_dump()
    stored = puzzle.get("points")
    for verdict, words in zip(ACCEPTED, (grid.listed, grid.bonus), strict=True):
        if twice := sorted({word for word in words if words.count(word) > 1}):
            yield f"The {verdict} words hold {some_words(twice)} twice."
        elif words != sorted(words):
            yield f"The {verdict} words are not sorted."
        if isinstance(stored, dict) and stored.get(verdict) != points[verdict]:
            yield f"The {verdict} points do not match the words, which make {points[verdict]}."
    if isinstance(theme := puzzle.get("theme"), dict) and not published.is_adopted:
        for word in sorted({*_words_among(theme.get("words"))} - {*grid.listed}):
            yield f"{word.upper()} is in the theme, but is not listed."


def _word_of_the_day_faults(published: PublishedGrid, grid: PlayableGrid) -> Iterator[str]:
    if not grid.mode.has_word_of_the_day:
        if "word_of_the_day" in published.fields:
            yield f"A Kids puzzle has no Word of the Day, but this has {_shown(grid.featured)}."
    elif grid.featured is None:
        # A game made before Handcap may have had no such thing.
        if not published.is_adopted:
            yield "It has no Word of the Day."
    elif grid.featured not in grid.bonus:
        yield f"The Word of the Day, {_shown(grid.featured)}, is not one of the bonus words."


def _shown(word: str | None) -> str:
    return word.upper() if word else "an empty one"


def _path_faults(puzzle: JsonObject, grid: PlayableGrid) -> Iterator[str]:
    paths = puzzle.get("paths")
    if not isinstance(paths, dict):
        return
    for word in grid.listed:
        path = paths.get(word)
        if path is None:
            yield f"{word.upper()} has no stored path."
        elif grid.letters and not (
            isinstance(path, list)
            and all(type(tile) is int for tile in path)
            and is_path_of(word, tuple(path), grid.letters)
        ):
            yield f"The stored path does not spell {word.upper()}."
    for word in sorted(paths.keys() - set(grid.listed)):
        yield f"{word.upper()} has a path but is not listed."


def _derived_key_faults(puzzle: JsonObject, grid: PlayableGrid) -> Iterator[str]:
    """A fault for each derived key whose value does not follow from the letters and words.

    A key that is absent is passed over, since the puzzle may be older than the key. If the key is
    required, the check against the model has reported it.
    """
    derived = derived_json(grid)
    for key in DERIVED_KEYS:
        if key == "points" or key not in puzzle:  # `_list_faults` reports each list's points.
            continue
        expected = derived.get(key)
        if puzzle[key] != expected:
            remedy = "be left out" if expected is None else f"be {quoted(expected)}"
            yield f'Its "{key}" does not match its letters and words. It should {remedy}.'


def _missing_words(
    published: PublishedGrid, grid: PlayableGrid, lexicon: Lexicon, context: Context
) -> Iterator[Finding]:
    """A fault if the board has words that the file lacks, and that nobody chose to leave out."""
    try:
        pool = solve(grid.letters, lexicon.trie, grid.mode.min_length)
    except TooManyPaths as error:
        yield Finding(error.message)
        return
    accounted_for = {*grid.listed, *grid.bonus, *published.discards, *published.left_out}
    missing = sorted(pool.keys() - accounted_for)
    if published.is_adopted:
        missing = [word for word in missing if not reason_to_omit(word, grid.mode, context)]
    if missing:
        words = some_words(missing, len(missing))
        message = f"Missing words that can be traced and that nobody discarded: {words}."
        yield Finding(message, missing=missing)


def reason_to_omit(word: str, mode: GridMode, context: Context) -> str:
    """Why a puzzle that had no review here may have left a word out on purpose. Empty if not."""
    today = context.vocabulary.suggest(word, mode.audience, context.strictness)
    if today.verdict is Verdict.DISCARD:
        return f"Handcap would leave it out too ({today.reason})."
    if context.vocabulary.facts(word).can_offend:
        return "It can give offence, so it was most likely left out on purpose."
    return ""


def _barred_words(
    published: PublishedGrid, grid: PlayableGrid, context: Context
) -> Iterator[Finding]:
    """The words that today's lists bar: a fault, or an advisory if barred only after approval."""
    approved = published.approved or {}
    approved_words = {word for verdict in ACCEPTED for word in _words_among(approved.get(verdict))}
    # A discard that was put back by hand does not count as approved, even after an amendment.
    approved_words -= published.discards.keys()
    audience, strictness = grid.mode.audience, context.strictness
    for word in dict.fromkeys(map(str.lower, grid.listed + grid.bonus)):
        if not word.isalpha():
            continue
        today = context.vocabulary.suggest(word, audience, strictness)
        if not today.is_barred:
            continue
        if approved:
            is_barred_since = word in approved_words
        else:
            # With no record, assume so if only the house lists bar it, and Handcap's own do not.
            is_barred_since = not load_vocabulary().suggest(word, audience, strictness).is_barred
        if is_barred_since:
            message = f"{word.upper()} has been barred since approval ({today.reason})."
            yield Finding(f"{message} An amendment can withdraw it.", is_advisory=True)
        else:
            yield Finding(f"{word.upper()} may not ship ({today.reason}).")
