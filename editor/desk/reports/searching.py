"""Finds the puzzles that a report may be about, and answers it on each."""

import dataclasses
import logging
from collections import Counter

from editor.desk.core.days import is_over
from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer, as_typed, has_begun, why
from editor.desk.reports.as_served import ServedFiles, as_served
from editor.desk.reports.clues import Clues
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.store.puzzles import Slot

logger = logging.getLogger(__name__)

_WHICH_PUZZLE = (
    "Which puzzle were you playing? Please tell us its date and its mode, or its letters."
)
_DAYS_LOOKED_BACK = 14
_MOST_LIKELY = 12
# A puzzle that did refuse a real word fits a complaint better than one that accepts it.
_LIKELIEST_FIRST = (
    Blame.SERVED,
    Blame.FILE,
    Blame.LEXICON,
    Blame.CHOICE,
    Blame.GAME,
    Blame.NOT_A_WORD,
    Blame.UNKNOWN,
    Blame.PLAYER,
)
# To break ties: the closer a word came to being playable, the likelier the puzzle.
_NEARNESS = ("too_short", "reuses_tile", "not_adjacent")


def slots_for(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots that `answers` will try, so that their served files can be fetched first."""
    return _with_board(desk, clues) or _by_date_and_mode(desk, clues)


def answers(desk: Desk, text: str, clues: Clues, files: ServedFiles | None = None) -> list[Answer]:
    """The answer on each puzzle that a report may be about, the likeliest first. Never empty."""
    if matching := _with_board(desk, clues):
        logger.info(
            "Chose the puzzle for %s %s, the best of %d with letters like those in the report.",
            *matching[0],
            len(matching),
        )
        on_matching = (_answer_or_damage(desk, text, slot, clues, files) for slot in matching)
        return [_noting_another_puzzle(desk, answer, clues) for answer in on_matching]
    slots = _by_date_and_mode(desk, clues)
    if not slots:
        logger.info("No puzzle fits the report's date, mode and letters.")
        return [_no_puzzle_found(text, clues)]
    candidates = [_answer_or_damage(desk, text, slot, clues, files) for slot in slots]
    likely = sorted(candidates, key=_unlikeliness)[:_MOST_LIKELY]
    logger.info(
        "Chose the puzzle for %s %s, the likeliest of %d that could be meant.",
        likely[0].date,
        likely[0].mode,
        len(slots),
    )
    if len(likely) > 1:
        likely = [_as_a_guess(desk, answer) for answer in likely]
    if clues.board:
        detail = "No puzzle has the letters that were given."
        likely = [answer.with_detail(detail) for answer in likely]
    return likely


def _no_puzzle_found(text: str, clues: Clues) -> Answer:
    message = "We cannot find that puzzle. Please tell us its date, its mode or its letters."
    date = clues.days[0] if len(clues.days) == 1 else None
    mode = clues.modes[0] if len(clues.modes) == 1 else None
    explanation = Explanation("no_puzzle", message, detail=clues.reading)
    return Answer(as_typed(text), date, mode, explanation)


def _answer_or_damage(
    desk: Desk, text: str, slot: Slot, clues: Clues, files: ServedFiles | None
) -> Answer:
    """Like `answer_on`, but a file that cannot be read gives an answer that says so."""
    try:
        return answer_on(desk, text, slot, clues, files)
    except BadInput as error:
        title = desk.catalog.title(*slot)
        message = f"Something is wrong with our copy of {title}, so we cannot yet say."
        explanation = Explanation("no_puzzle", message, Blame.FILE, error.message)
        return Answer(as_typed(text), *slot, explanation)


def answer_on(desk: Desk, text: str, slot: Slot, clues: Clues, files: ServedFiles | None) -> Answer:
    """The answer on one puzzle. Raises BadInput if its file cannot be read."""
    answer = why(desk, text, *slot)
    if files:
        answer = as_served(desk, answer, files)
    return answer.with_detail(clues.reading)


def _as_a_guess(desk: Desk, answer: Answer) -> Answer:
    """Makes an answer safe to send when it is about only one of several possible puzzles.

    If this puzzle is still being played and the player meant another, the answer would give away
    one of its words. So they are asked which puzzle they meant. They are asked whether or not the
    puzzle has the word, since otherwise being asked would itself be a hint.
    """
    if answer.date is None or is_over(answer.date, desk.now()) or answer.safe_reply:
        return answer
    return dataclasses.replace(answer, safe_reply=_WHICH_PUZZLE)


def _noting_another_puzzle(desk: Desk, answer: Answer, clues: Clues) -> Answer:
    """The answer, with a note if the letters belong to another puzzle than the one named."""
    if answer.slot is None or clues.allow(*answer.slot):
        return answer
    note = f"Those letters belong to {desk.catalog.title(*answer.slot)}."
    return dataclasses.replace(answer, notes=(note, *answer.notes))


def _by_date_and_mode(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots that the days and modes allow, the nearest in time first."""
    if clues.slot:
        return [clues.slot]
    if clues.board and not clues.days:
        return []
    slots = [slot for slot in desk.archive.slots() if clues.allow(*slot)]
    # Players cannot have played a future day, so use those only if nothing else fits.
    slots = [slot for slot in slots if has_begun(desk, slot[0])] or slots
    slots.sort(key=lambda slot: abs(slot[0] - desk.today))
    if clues.days:
        return slots
    dates = list(dict.fromkeys(date for date, _ in slots))
    nearest_dates = set(dates[:_DAYS_LOOKED_BACK])
    return [slot for slot in slots if slot[0] in nearest_dates]


def _with_board(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots whose boards resemble the letters. The date and the mode only break ties."""
    if not clues.board:
        return []
    given = Counter(filter(str.isalpha, clues.board.lower()))
    ranked = []
    for outcome in desk.records.latest.values():
        past = outcome.board
        if (
            past.date
            and outcome.has_puzzle
            and past.mode in desk.catalog.modes
            and desk.catalog.game(past.mode).resembles(clues.board, past.fingerprint)
            and desk.archive.has(past.date, past.mode)
        ):
            tiles = Counter(filter(str.isalpha, past.fingerprint))
            rank = (
                # Nine letters are more likely to be a whole Mini than part of a Mega.
                tiles.total() != given.total(),
                (given - tiles).total(),  # letters that were given, but are not on this board
                min(abs(past.date - day) for day in clues.days or [desk.today]),
                past.mode not in clues.modes,
            )
            ranked.append((rank, (past.date, past.mode)))
    return [slot for _rank, slot in sorted(ranked)[:_MOST_LIKELY]]


def _unlikeliness(answer: Answer) -> tuple[int, bool, int]:
    """A sort key that puts first the puzzle that a complaint is most likely to be about."""
    code, meant = answer.explanation.answer, answer.explanation.meant
    if code == "no_puzzle":
        return len(Blame), True, 0
    nearness = _NEARNESS.index(code) if code in _NEARNESS else len(_NEARNESS)
    # If the word is misspelt, a puzzle that has the intended word is a good fit.
    holds_meant = bool(meant and answer.published and meant in answer.published.words)
    rank = _LIKELIEST_FIRST.index(answer.explanation.blame)
    if holds_meant:
        rank = min(rank, _LIKELIEST_FIRST.index(Blame.NOT_A_WORD))
    return rank, not holds_meant, nearness
