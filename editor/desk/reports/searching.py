"""Finds the puzzles that a report may be about, and answers it on each."""

import dataclasses
from collections import Counter

from editor.desk.core.days import is_over
from editor.desk.core.desk import Desk
from editor.desk.qa.revisions import title
from editor.desk.qa.why import Answer, as_typed, has_begun, why
from editor.desk.reports.as_served import ServedFiles, as_served
from editor.desk.reports.clues import Clues
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.store.puzzles import Slot

_WHICH_PUZZLE = (
    "Which puzzle were you playing? Please tell us its date and its mode, or its letters."
)
_DAYS_LOOKED_BACK = 14
_MOST_LIKELY = 12
# A puzzle that did refuse a real word fits a complaint better than one that accepts it.
_LIKELIEST_FIRST = (
    *(Blame.SERVED, Blame.FILE, Blame.LEXICON, Blame.CHOICE, Blame.GAME),
    *(Blame.NOT_A_WORD, Blame.UNKNOWN, Blame.PLAYER),
)
# After those: the nearer a word came to being traced, the likelier.
_NEARNESS = ("too_short", "reuses_tile", "not_adjacent")


def slots_for(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots that `answers` will try, so that their served files can be fetched first."""
    return _with_board(desk, clues) or _by_date_and_mode(desk, clues)


def answers(desk: Desk, text: str, clues: Clues, files: ServedFiles | None = None) -> list[Answer]:
    """The answer on each puzzle that a report may be about, the likeliest first. Never empty."""

    def on(slot: Slot) -> Answer:
        try:
            return answer_on(desk, text, slot, clues, files)
        except BadInput as error:
            message = (
                f"Something is wrong with our copy of {title(desk, *slot)}, so we cannot yet say."
            )
            found = Explanation("no_puzzle", message, Blame.FILE, error.message)
            return Answer(as_typed(text), *slot, found)

    if matching := _with_board(desk, clues):
        return [_by_its_letters(desk, on(slot), clues) for slot in matching]
    found = sorted(map(on, _by_date_and_mode(desk, clues)), key=_unlikeliness)[:_MOST_LIKELY]
    if len(found) > 1:
        found = [_as_a_guess(desk, each) for each in found]
    if clues.board:
        found = [each.with_detail("No puzzle has the letters that were given.") for each in found]
    message = "We cannot find that puzzle. Please tell us its date, its mode or its letters."
    date = clues.days[0] if len(clues.days) == 1 else None
    mode = clues.modes[0] if len(clues.modes) == 1 else None
    nothing = Explanation("no_puzzle", message, detail=clues.reading)
    return found or [Answer(as_typed(text), date, mode, nothing)]


def answer_on(desk: Desk, text: str, slot: Slot, clues: Clues, files: ServedFiles | None) -> Answer:
    """The answer on one puzzle. Raises BadInput if its file cannot be read."""
    answer = why(desk, text, *slot)
    answer = as_served(desk, answer, files) if files else answer
    return answer.with_detail(clues.reading)


def _as_a_guess(desk: Desk, answer: Answer) -> Answer:
    """The answer on one of several puzzles that the player may mean.

    If that puzzle is still being played, a wrong guess would tell them of its words. The reply is
    the same whether or not it has this one, or the kind of reply would tell them.
    """
    if answer.date is None or is_over(answer.date, desk.now()) or answer.safe_reply:
        return answer
    return dataclasses.replace(answer, safe_reply=_WHICH_PUZZLE)


def _by_its_letters(desk: Desk, answer: Answer, clues: Clues) -> Answer:
    """The answer, with a note if the letters belong to another puzzle than the one named."""
    if answer.slot is None or clues.allow(*answer.slot):
        return answer
    note = f"Those letters belong to {title(desk, *answer.slot)}."
    return dataclasses.replace(answer, notes=(note, *answer.notes))


def _by_date_and_mode(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots that the days and modes allow, the nearest in time first."""
    if clues.slot:
        return [clues.slot]
    if clues.board and not clues.days:
        return []
    slots = [slot for slot in desk.archive.slots() if clues.allow(*slot)]
    # Players cannot have met a later day, unless that is all there is.
    met = [slot for slot in slots if has_begun(desk, slot[0])] or slots
    met.sort(key=lambda slot: abs(slot[0] - desk.today))
    days = set(clues.days or list(dict.fromkeys(day for day, _ in met))[:_DAYS_LOOKED_BACK])
    return [slot for slot in met if slot[0] in days]


def _with_board(desk: Desk, clues: Clues) -> list[Slot]:
    """The slots whose boards resemble the letters. The date and the mode only break ties."""
    given, ranked = Counter(filter(str.isalpha, clues.board.lower())), []
    for outcome in desk.records.latest.values() if clues.board else ():
        past = outcome.board
        if (
            past.date
            and outcome.has_puzzle
            and past.mode in desk.catalog.modes
            and desk.catalog.game(past.mode).resembles(clues.board, past.fingerprint)
            and desk.archive.has(past.date, past.mode)
        ):
            tiles = Counter(filter(str.isalpha, past.fingerprint))
            # Nine letters that are a whole Mini are more likely that than part of a Mega.
            misfit = tiles.total() != given.total(), (given - tiles).total()
            distance = min(abs(past.date - day) for day in clues.days or [desk.today])
            ranked.append((misfit, distance, past.mode not in clues.modes, (past.date, past.mode)))
    return [slot for *_, slot in sorted(ranked)[:_MOST_LIKELY]]


def _unlikeliness(answer: Answer) -> tuple[int, bool, int]:
    found = answer.explanation
    if found.answer == "no_puzzle":
        return len(Blame), True, 0
    nearness = _NEARNESS.index(found.answer) if found.answer in _NEARNESS else len(_NEARNESS)
    # A puzzle that has the word which was meant fits as well as one that has the word.
    holds_meant = bool(found.meant and answer.published and found.meant in answer.published.words)
    rank = _LIKELIEST_FIRST.index(found.blame)
    if holds_meant:
        rank = min(rank, _LIKELIEST_FIRST.index(Blame.NOT_A_WORD))
    return rank, not holds_meant, nearness
