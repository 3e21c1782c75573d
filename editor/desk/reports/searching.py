"""Finds the puzzles that a report may be about, and answers it on each.

Each puzzle that the clues allow gets a score: the natural logarithm of how likely it is, roughly.
One part is how likely the puzzle was beforehand, by its day and mode. The other is the evidence of
its board: most reported words can be traced on their own puzzle, or nearly, and on few others.
Scoring is quick, so only the best puzzles are given a full answer.
"""

import dataclasses
import datetime as dt
import functools
import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from editor.desk.core.days import is_over
from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer, as_typed, has_begun, puzzle_or_none, why, without_accents
from editor.desk.reports.as_served import ServedFiles, as_served
from editor.desk.reports.clues import Clues
from editor.desk.reports.other_days import with_any_fix, with_the_day_it_counted
from editor.games.published import Blame, Explanation, Fit
from editor.messages.errors import BadInput
from editor.store.puzzles import Slot
from editor.words.spelling import is_real, one_slip_from

logger = logging.getLogger(__name__)

_WHICH_PUZZLE = (
    "Which puzzle were you playing? Please tell us its date and its mode, or its letters."
)
_DAYS_LOOKED_BACK = 14
_MOST_LIKELY = 12
_PUZZLES_REMEMBERED = 400

# How likely a puzzle is, by how many days before the report it came out. -1 is for time zones.
_BY_DAYS_BEFORE = {-1: -4.0, 0: 0.0, 1: -2.0}
_EARLIER = -4.5
_FOR_EACH_DAY = -0.01  # so that, all else being equal, the nearest day wins
_FAVOURED_MODE = 0.7
# The evidence of a word of four letters, and what each further letter adds to it.
_EVIDENCE = {
    Fit.NONE: (0.0, 0.0),
    Fit.LETTERS: (1.8, 0.3),
    Fit.NEARLY: (3.4, 0.6),
    Fit.PLAYABLE: (5.2, 0.8),
}
_USUAL_LENGTH = 4
_LONGEST_WEIGHED = 9
_REFUSED = 0.6  # A puzzle that did refuse the word fits a complaint better than one that has it.
_SERVED_WRONGLY = 1.0
_UNREADABLE = -1.0


class Likely(NamedTuple):
    slot: Slot
    score: float


class Search:
    """Answers reports on the workspace as it is now. Keep one for a whole sheet: it remembers."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.files = ServedFiles()  # Set this, if at all, before asking for any answer.
        self.priors = functools.cache(self._priors)
        self._with_board = functools.cache(self._resembling)
        self._puzzle = functools.lru_cache(_PUZZLES_REMEMBERED)(
            functools.partial(puzzle_or_none, desk)
        )

    def slots(self, clues: Clues) -> list[Slot]:
        """The slots that will be tried, so that their served files can be fetched first."""
        return [slot for slot, _ in self.priors(clues)]

    def _priors(self, clues: Clues) -> list[Likely]:
        """The slots that the clues allow, each with how likely it is before any word is known."""
        if matching := self._with_board(clues):
            return [Likely(slot, _EARLIER * place) for place, slot in enumerate(matching)]
        if clues.slot:
            return [Likely(clues.slot, 0.0)]
        if clues.board and not (clues.days or clues.sent):
            return []
        return [Likely(slot, self._prior(slot, clues)) for slot in self._by_date_and_mode(clues)]

    def _by_date_and_mode(self, clues: Clues) -> list[Slot]:
        desk = self._desk
        days = clues.days
        if clues.sent and not days:
            days = tuple(clues.sent - dt.timedelta(ago) for ago in range(-1, _DAYS_LOOKED_BACK))
        if days:
            slots = [(day, mode) for day in days for mode in desk.catalog.modes]
            slots = [slot for slot in slots if clues.allow(*slot) and desk.archive.has(*slot)]
        else:
            slots = [slot for slot in desk.archive.slots() if clues.allow(*slot)]
        # Players cannot have played a future day, so use those only if nothing else fits.
        slots = [slot for slot in slots if has_begun(desk, slot[0])] or slots
        if days:
            return slots
        dates = sorted({date for date, _ in slots}, key=lambda date: (abs(date - desk.today), date))
        nearest_dates = set(dates[:_DAYS_LOOKED_BACK])
        return [slot for slot in slots if slot[0] in nearest_dates]

    def _prior(self, slot: Slot, clues: Clues) -> float:
        days_before = ((clues.sent or self._desk.today) - slot[0]).days
        score = _FOR_EACH_DAY * abs(days_before)
        if clues.sent and not clues.days:
            score += _BY_DAYS_BEFORE.get(days_before, _EARLIER)
        if clues.favoured and slot[1] not in clues.favoured:
            score -= _FAVOURED_MODE
        return score

    def _resembling(self, clues: Clues) -> list[Slot]:
        """The slots whose boards resemble the letters. The date and the mode only break ties."""
        if not clues.board:
            return []
        desk = self._desk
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
                    min(abs(past.date - day) for day in clues.days or [clues.sent or desk.today]),
                    past.mode not in clues.modes,
                )
                ranked.append((rank, (past.date, past.mode)))
        return [slot for _rank, slot in sorted(ranked)[:_MOST_LIKELY]]

    def fit(self, word: str, slot: Slot) -> Fit:
        """How near a word of plain letters comes to being playable on a puzzle."""
        puzzle = self._puzzle(slot)
        if puzzle is None:
            return Fit.NONE
        try:
            return puzzle.fit(word)
        except BadInput:
            return Fit.NONE

    def accepts(self, word: str, slot: Slot) -> bool:
        puzzle = self._puzzle(slot)
        return puzzle is not None and word in puzzle.words

    def ranked(self, text: str, clues: Clues, companions: Sequence[str] = ()) -> list[Likely]:
        """The puzzles that a word may have been tried on, the likeliest first.

        `companions` are other words that seem to have been played on the same puzzle.
        """
        candidates = self.priors(clues)
        if len(candidates) <= 1:
            return candidates
        word = without_accents(as_typed(text))
        is_misspelt = word.isalpha() and not is_real(word, self._desk.context.vocabulary)
        slips = one_slip_from(word) if is_misspelt and len(word) >= _USUAL_LENGTH else frozenset()
        scored = []
        for slot, prior in candidates:
            score = prior + self._evidence(word, slips, slot, clues)
            score += sum(weight_of(other, self.fit(other, slot)) for other in companions)
            scored.append(Likely(slot, score))
        return sorted(scored, key=lambda likely: -likely.score)

    def _evidence(self, word: str, slips: frozenset[str], slot: Slot, clues: Clues) -> float:
        """`slips` are the words of which this one may be a misspelling."""
        puzzle = self._puzzle(slot)
        served = self.files.slots.get(slot)
        fit = self.fit(word, slot)
        # Only a full answer can judge a path or a chain of words, or a file that is wrongly served.
        if not word.isalpha() or (served and served.difference):
            blame = self.answer_or_damage(word, slot, clues).explanation.blame
            if blame is Blame.SERVED:
                return weight_of(word, Fit.PLAYABLE) + _SERVED_WRONGLY
            if not word.isalpha():
                fit = Fit.NONE if blame is Blame.PLAYER else Fit.PLAYABLE
        if puzzle is None:
            return _UNREADABLE
        if fit is Fit.PLAYABLE and word not in puzzle.words:
            return weight_of(word, fit) + _REFUSED
        if slips and not slips.isdisjoint(puzzle.words):
            return max(weight_of(word, fit), weight_of(word, Fit.NEARLY) + _REFUSED)
        return weight_of(word, fit)

    def answers(self, text: str, clues: Clues) -> list[Answer]:
        """The answer on each puzzle that a report may be about, the likeliest first."""
        ranked = self.ranked(text, clues)
        if ranked:
            logger.info(
                "Chose the puzzle for %s %s, the likeliest of %d that could be meant.",
                *ranked[0].slot,
                len(ranked),
            )
        else:
            logger.info("No puzzle fits the report's date, mode and letters.")
        return self.answers_on(text, clues, ranked, _MOST_LIKELY)

    def answers_on(
        self, text: str, clues: Clues, ranked: Sequence[Likely], most: int
    ) -> list[Answer]:
        """The answers on the first `most` of these puzzles. It is never empty."""
        if not ranked:
            return [_no_puzzle_found(text, clues)]
        answers = [self.answer_or_damage(text, slot, clues) for slot, _ in ranked[:most]]
        if self._with_board(clues):
            return [self._noting_another_puzzle(answer, clues) for answer in answers]
        if len(ranked) > 1:
            answers = [self.as_a_guess(answer) for answer in answers]
        if clues.board:
            detail = "No puzzle has the letters that were given."
            answers = [answer.with_detail(detail) for answer in answers]
        return answers

    def answer_on(self, text: str, slot: Slot, clues: Clues) -> Answer:
        """The answer on one puzzle. Raises BadInput if its file cannot be read."""
        desk = self._desk
        answer = as_served(desk, why(desk, text, *slot, self._puzzle), self.files)
        if clues.objects:
            answer = _as_an_objection(answer)
        answer = with_any_fix(desk, answer, clues.sent)
        answer = with_the_day_it_counted(desk, answer, tells_the_player=clues.recalls_another_day)
        return answer.with_detail(clues.reading)

    def answer_or_damage(self, text: str, slot: Slot, clues: Clues) -> Answer:
        """Like `answer_on`, but a file that cannot be read gives an answer that says so."""
        try:
            return self.answer_on(text, slot, clues)
        except BadInput as error:
            title = self._desk.catalog.title(*slot)
            message = f"Something is wrong with our copy of {title}, so we cannot yet say."
            explanation = Explanation("no_puzzle", message, Blame.FILE, error.message)
            return Answer(as_typed(text), *slot, explanation)

    def as_a_guess(self, answer: Answer) -> Answer:
        """Makes an answer safe to send when it is about only one of several possible puzzles.

        If this puzzle is still being played and the player meant another, the answer would give
        away one of its words. So they are asked which puzzle they meant. They are asked whether or
        not the puzzle has the word, since otherwise being asked would itself be a hint.
        """
        if answer.date is None or is_over(answer.date, self._desk.now()) or answer.safe_reply:
            return answer
        return dataclasses.replace(answer, safe_reply=_WHICH_PUZZLE)

    def _noting_another_puzzle(self, answer: Answer, clues: Clues) -> Answer:
        """The answer, with a note if the letters belong to another puzzle than the one named."""
        if answer.slot is None or clues.allow(*answer.slot):
            return answer
        note = f"Those letters belong to {self._desk.catalog.title(*answer.slot)}."
        return dataclasses.replace(answer, notes=(note, *answer.notes))


def weight_of(word: str, fit: Fit) -> float:
    """How much a fit says for a puzzle. A long word is far less likely to fit by chance."""
    usual, for_each_letter = _EVIDENCE[fit]
    return usual + for_each_letter * (min(len(word), _LONGEST_WEIGHED) - _USUAL_LENGTH)


def _as_an_objection(answer: Answer) -> Answer:
    """The answer for a player who wants a word taken out, and has no use for how to trace it."""
    explanation = answer.explanation
    if answer.published is None or explanation.blame in (Blame.FILE, Blame.SERVED):
        return answer
    detail = f"The puzzle says: {explanation.message}"
    if answer.counts:
        detail = "The puzzle accepts it. To withdraw it, grade or mark it, and then amend."
    message = "Thank you for telling us about that word. Our editors will look at it."
    explanation = dataclasses.replace(
        explanation, message=message, blame=Blame.OBJECTION, detail=detail
    )
    return dataclasses.replace(answer, explanation=explanation)


def _no_puzzle_found(text: str, clues: Clues) -> Answer:
    message = "We cannot find that puzzle. Please tell us its date, its mode or its letters."
    date = clues.days[0] if len(clues.days) == 1 else None
    mode = clues.modes[0] if len(clues.modes) == 1 else None
    explanation = Explanation("no_puzzle", message, detail=clues.reading)
    return Answer(as_typed(text), date, mode, explanation)
