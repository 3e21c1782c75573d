"""Proves a published grid again, with a tracer that shares no search code with the solver."""

import re
from collections.abc import Iterator
from itertools import groupby

from pydantic import ValidationError

from editor.games.grid.formats import GridPuzzleFile
from editor.games.grid.modes import GridMode
from editor.games.grid.published import (
    ACCEPTED,
    NO_RULES,
    PlayableGrid,
    PublishedGrid,
    points_of,
    shipped_mode,
)
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import Letters, read_letters, tile_rows
from editor.games.grid.tracer import is_path_of, obstacle
from editor.games.models import faults
from editor.games.protocol import Context
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted, some_words
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict
from editor.words.vocabulary import load_vocabulary


def verify(published: PublishedGrid, context: Context) -> list[Finding]:
    puzzle, found, lexicon = published.fields, [], None
    try:
        GridPuzzleFile.model_validate(puzzle)
    except ValidationError as error:
        # One slip in how paths are written would otherwise be told once for every tile.
        for key, each in groupby(faults(error), lambda fault: re.split("[.:]", fault)[0]):
            first, *rest = each
            found.append(first + f' "{key}" has {counted(len(rest), "other fault")}.' * bool(rest))
    if puzzle.get("schema") is True:  # Python takes true for 1, and no game will.
        found.append("schema: it must be 1, not true.")
    try:
        lexicon = published.lexicon(published.lexicon_version)
    except BadInput as error:
        found.append(error.message)
    mode = shipped_mode(puzzle)
    if mode is None:
        return [*map(Finding, [*found, NO_RULES])]
    letters: Letters = ()
    try:
        letters = read_letters(puzzle.get("letters"), mode)
    except BadInput as error:
        found.append(error.message)
    # Whatever can still be read is still proved, so that one fault hides no other.
    listed, bonus = (_words_among(puzzle.get(verdict)) for verdict in ACCEPTED)
    core = PlayableGrid(mode, letters, listed, bonus, published.featured)
    found += [*_shape_faults(puzzle, core), *_word_faults(core, lexicon)]
    if all(isinstance(puzzle.get(verdict), list) for verdict in ACCEPTED):
        found += [*_list_faults(published, core), *_path_faults(puzzle, core)]
        if letters and lexicon and published.log is not None:
            found += _missing(published, core, lexicon, context)
    return [*map(Finding, found), *_barred(published, core, context)]


def _words_among(value: object) -> list[str]:
    return [word for word in value if isinstance(word, str)] if isinstance(value, list) else []


def _word_faults(core: PlayableGrid, lexicon: Lexicon | None) -> Iterator[str]:
    for written in dict.fromkeys(core.listed + core.bonus):
        word = written.lower()
        if not (word.isascii() and word.isalpha()):
            yield f"{quoted(written.upper())} is not a word: a word has only the letters A to Z."
            continue
        if word != written:
            yield f"{word.upper()} is not written in lower case."
        if core.letters and (cause := obstacle(word, core.letters, core.mode, None)):
            yield cause.message
        if lexicon and word not in lexicon:
            yield f"{word.upper()} is not in the word list that it pins, {lexicon.version}."


def _shape_faults(puzzle: JsonObject, core: PlayableGrid) -> Iterator[str]:
    mode = core.mode
    for key, wanted in (("size", mode.size), ("min_length", mode.min_length)):
        if key in puzzle and puzzle[key] != wanted:
            yield f'Its "{key}" is {quoted(puzzle[key])}, but that of {mode.label} is {wanted}.'
    if core.letters and isinstance(rows := puzzle["letters"], list) and len(rows) != mode.size:
        yield f"Its letters are not in the {mode.size} rows of {mode.label}."
    elif core.letters and isinstance(rows, list) and mode.tiles and rows != tile_rows(core.letters):
        yield f"Its letters are not rows of tiles, which games expect of {mode.label}."
    elif core.letters and not mode.tiles and any(isinstance(row, list) for row in rows):
        yield f"Its letters are not a string for each row, which games expect of {mode.label}."


def _list_faults(published: PublishedGrid, core: PlayableGrid) -> Iterator[str]:
    puzzle = published.fields
    for word in sorted(set(core.listed) & set(core.bonus)):
        yield f"{word.upper()} is both listed and bonus."
    points, stored = points_of(core.listed, core.bonus, core.mode), puzzle.get("points")
    for verdict, words in zip(ACCEPTED, (core.listed, core.bonus), strict=True):
        if twice := sorted({word for word in words if words.count(word) > 1}):
            yield f"The {verdict} words hold {some_words(twice)} twice."
        elif words != sorted(words):
            yield f"The {verdict} words are not sorted."
        if isinstance(stored, dict) and stored.get(verdict) != points[verdict]:
            yield f"The {verdict} points do not match the words, which make {points[verdict]}."
    if isinstance(theme := puzzle.get("theme"), dict) and not published.is_adopted:
        for word in sorted({*_words_among(theme.get("words"))} - {*core.listed}):
            yield f"{word.upper()} is in the theme, but is not listed."
    if not core.mode.has_word_of_the_day:
        if "word_of_the_day" in puzzle:
            yield f"A Kids puzzle has no Word of the Day, but this has {_shown(core.featured)}."
    elif core.featured is None:
        # A game made before Handcap may have had no such thing.
        if not published.is_adopted:
            yield "It has no Word of the Day."
    elif core.featured not in core.bonus:
        yield f"The Word of the Day, {_shown(core.featured)}, is not one of the bonus words."


def _shown(word: str | None) -> str:
    return word.upper() if word else "an empty one"


def _path_faults(puzzle: JsonObject, core: PlayableGrid) -> Iterator[str]:
    paths = puzzle.get("paths")
    if not isinstance(paths, dict):
        return
    for word in core.listed:
        path = paths.get(word)
        if path is None:
            yield f"{word.upper()} has no stored path."
        elif core.letters and not (
            isinstance(path, list)
            and all(type(tile) is int for tile in path)
            and is_path_of(word, tuple(path), core.letters)
        ):
            yield f"The stored path does not spell {word.upper()}."
    for word in sorted(paths.keys() - set(core.listed)):
        yield f"{word.upper()} has a path but is not listed."


def _missing(
    published: PublishedGrid, core: PlayableGrid, lexicon: Lexicon, context: Context
) -> Iterator[str]:
    try:
        pool = solve(core.letters, lexicon.trie, core.mode.min_length)
    except TooManyPaths as error:
        yield error.message
        return
    missing = sorted(pool.keys() - {*core.listed, *core.bonus, *published.discards})
    if published.is_adopted:
        missing = [word for word in missing if not reason_to_omit(word, core.mode, context)]
    if missing:
        yield f"Missing, with no recorded discard: {some_words(missing, len(missing))}."


def reason_to_omit(word: str, mode: GridMode, context: Context) -> str:
    """Why a puzzle with no review to go by may have left a word out on purpose, or nothing."""
    today = context.vocabulary.suggest(word, mode.audience, context.strictness)
    if today.verdict is Verdict.DISCARD:
        return f"Handcap would leave it out too ({today.reason})."
    if context.vocabulary.facts(word).can_offend:
        return "It can give offence, so it was most likely left out on purpose."
    return ""


def _barred(published: PublishedGrid, core: PlayableGrid, context: Context) -> Iterator[Finding]:
    approved = published.approved or {}
    # An amendment to a file that had been tampered with does not vouch for the tampering.
    proved = {word for verdict in ACCEPTED for word in _words_among(approved.get(verdict))}
    proved -= published.discards.keys()
    for word in dict.fromkeys(map(str.lower, core.listed + core.bonus)):
        asked = word, core.mode.audience, context.strictness
        if word.isalpha() and (today := context.vocabulary.suggest(*asked)).locked:
            # With no record, only the house lists are sure to be younger than the puzzle.
            is_recent = word in proved if approved else not load_vocabulary().suggest(*asked).locked
            if is_recent:
                message = f"{word.upper()} has been barred since approval ({today.reason})."
                yield Finding(f"{message} An amendment can withdraw it.", is_advisory=True)
            else:
                yield Finding(f"{word.upper()} may not ship ({today.reason}).")
