"""The shipped grid puzzle: making it, proving it, and explaining it."""

from collections.abc import Iterator

from pydantic import ValidationError

from editor.games.grid.entries import POINTS_A_LETTER
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import Puzzle
from editor.games.grid.modes import MODES
from editor.games.grid.tiles import place, rows_of
from editor.games.grid.tracing import is_path_of, longest_attempt, obstacle
from editor.games.protocol import Context, Explanation, Payload
from editor.games.validation import faults
from editor.words.verdict import Verdict


def publish(board: GridEvaluation) -> Payload:
    featured = {"word_of_the_day": board.word_of_the_day} if board.mode.has_word_of_the_day else {}
    return {
        "size": board.mode.size,
        "min_length": board.mode.min_length,
        "letters": rows_of(board.letters),
        "listed": board.words(Verdict.LISTED),
        "bonus": board.words(Verdict.BONUS),
        **featured,
        "paths": {entry.word: list(entry.paths[0]) for entry in board.listed},
        **board.totals(),
        "lexicon": board.context.vocabulary.lexicon.version,
    }


def verify(puzzle: Payload, context: Context) -> list[str]:
    try:
        parsed = Puzzle.model_validate(puzzle)
    except ValidationError as error:
        return faults(error)
    mode = MODES[parsed.mode]
    shape = (parsed.size, parsed.min_length, [len(row) for row in parsed.letters])
    if shape != (mode.size, mode.min_length, [mode.size] * mode.size):
        return [f"The size, shortest word or letters are not those of {mode.label}."]
    return [*_word_faults(parsed, context), *_list_faults(parsed)]


def _word_faults(puzzle: Puzzle, context: Context) -> Iterator[str]:
    mode, letters, vocabulary = MODES[puzzle.mode], "".join(puzzle.letters), context.vocabulary
    if puzzle.lexicon != vocabulary.lexicon.version:
        yield f"It pins the lexicon {puzzle.lexicon}, not {vocabulary.lexicon.version}."
    for word in puzzle.listed + puzzle.bonus:
        if cause := obstacle(word, letters, mode, vocabulary.lexicon):
            yield cause.message
        elif (suggestion := vocabulary.suggest(word, mode.audience, context.strictness)).locked:
            yield f"{word.upper()} may not ship ({suggestion.reason})."
    for word in puzzle.listed:
        if not is_path_of(word, tuple(puzzle.paths.get(word, ())), letters):
            yield f"The stored path does not spell {word.upper()}."


def _list_faults(puzzle: Puzzle) -> Iterator[str]:
    for word in sorted(set(puzzle.listed) & set(puzzle.bonus)):
        yield f"{word.upper()} is both listed and bonus."
    for word in sorted(puzzle.paths.keys() - set(puzzle.listed)):
        yield f"{word.upper()} has a path but is not listed."
    for verdict, words, points in (
        (Verdict.LISTED, puzzle.listed, puzzle.points.listed),
        (Verdict.BONUS, puzzle.bonus, puzzle.points.bonus),
    ):
        if words != sorted(set(words)):
            yield f"The {verdict} words are not sorted and distinct."
        if points != POINTS_A_LETTER[verdict] * sum(map(len, words)):
            yield f"The {verdict} points do not match the {verdict} words."
    if not MODES[puzzle.mode].has_word_of_the_day:
        if "word_of_the_day" in puzzle.model_fields_set:
            yield "A Kids puzzle has no Word of the Day."
    elif puzzle.word_of_the_day not in puzzle.bonus:
        yield "The Word of the Day is not one of the bonus words."


def explain(puzzle: Payload, review: Payload, text: str, context: Context) -> Explanation:
    mode, letters, word = MODES[puzzle["mode"]], "".join(puzzle["letters"]), text.strip().lower()
    shown = word.upper()
    for verdict in (Verdict.LISTED, Verdict.BONUS):
        if word in puzzle[verdict]:
            route = ", ".join(place(tile, mode.size) for tile in longest_attempt(word, letters))
            return Explanation(verdict.value, f"{shown} is accepted as a {verdict} word: {route}.")
    if cause := obstacle(word, letters, mode, context.vocabulary.lexicon):
        return cause
    reviewed = review.get("words", {}).get(word, {})
    if reviewed.get("verdict") == Verdict.DISCARD:
        return Explanation("discarded", f"{shown} was discarded ({reviewed['reason']}).")
    return Explanation(
        "missing_from_file", f"{shown} is a word on this board, but the file lacks it."
    )
