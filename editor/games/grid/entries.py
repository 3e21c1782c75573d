"""Gives each word of a board its verdict, from the strongest source that has one.

The sources, strongest first:

1. Lock: a blocked word, or on a Kids board one that is unsuitable or marked to be left out, is a
   discard. Nothing lifts it.
2. Move: what the editor chose for this word.
3. Theme: a theme's word is listed. The two exceptions are a word that is marked too hard for
   Kids, and one that a ruling discards.
4. Cap: the editor's cut through the board's words (see `cap`). It never picks a word that is
   marked too hard, but a cap that was saved before the mark still lists it.
5. Mark: a word that the Kids producer marked too hard is bonus, unless a ruling discards it.
6. Ruling: what a person decided for this very word, on an earlier board or in a house list. A
   ruling on a relative (LANE, for LANES) only changes the suggestion: see `games.rulings.advise`.
7. Proposal: the lists that an outside generator sent with the board.
8. Suggestion: Handcap's own verdict.

In short, a choice about this board beats one about all boards, and a person beats a program.

The verdict is built in three steps. `proposed_entry` settles the sources that the editor's work
does not touch (1 and 5 to 8), and its result is cached in the pool. `as_theme_word` then applies
the theme, and `worked_on` the move or the cap. Testers' counts change no verdict: they only put a
word on To check, even if the editor had agreed with it before they came.
"""

from enum import StrEnum
from typing import NamedTuple

from editor.games.context import Context
from editor.games.grid.difficulty import easiest_first
from editor.games.grid.formats import GridWork, Move
from editor.games.grid.modes import GridMode, Scoring
from editor.games.grid.tiles import Path
from editor.words.facts import Facts
from editor.words.reasons import Reason
from editor.words.suggester import Suggestion, risk
from editor.words.verdict import Verdict

_DISAGREEMENT = 0.9  # the doubt given to a word that the proposal disputes, which sends it To check


class VerdictSource(StrEnum):
    """Who gave a verdict, strongest first."""

    LOCK = "lock"
    MOVE = "move"
    THEME = "theme"
    CAP = "cap"
    MARK = "mark"
    RULING = "ruling"
    PROPOSAL = "proposal"
    SUGGESTION = "suggestion"


class Split(NamedTuple):
    """How an outside generator split the board's words into listed and bonus, if it did."""

    listed: frozenset[str] | None = None  # None if it sent no such list
    bonus: frozenset[str] = frozenset()
    unseen: frozenset[str] = frozenset()  # words that a change of letters has brought since

    def verdict_for(self, word: str, ours: Verdict) -> Verdict:
        """The generator's verdict on a word, or `ours` if its lists say nothing about it.

        A word that we would list is bonus if the generator saw it and did not list it.
        """
        if self.listed is not None and word in self.listed:
            return Verdict.LISTED
        left_out = self.listed is not None and ours is Verdict.LISTED and word not in self.unseen
        return Verdict.BONUS if left_out or word in self.bonus else ours


class Entry(NamedTuple):
    """One word of a board, with its verdict, the reason for it, and its paths."""

    word: str
    verdict: Verdict
    code: Reason
    reason: str
    doubt: float  # roughly the chance, from 0 to 1, that an editor would move the word
    to_check: bool
    source: VerdictSource
    proposed: Verdict  # what the editor first saw: all that applies but their moves and cap
    suggested: Verdict  # from the word's facts and the team's taste alone
    listability: float  # how readily an editor lists the word; higher is better known
    facts: Facts
    paths: list[Path]  # The first is the one that is shown and shipped.
    tiles: frozenset[int]  # on any of its paths
    scoring: Scoring

    def overruled(
        self, verdict: Verdict, code: Reason, reason: str, source: VerdictSource
    ) -> "Entry":
        """A copy with this verdict. It is taken as settled, so the word leaves To check."""
        return self._replace(
            verdict=verdict, code=code, reason=reason, source=source, doubt=0.0, to_check=False
        )

    @property
    def points(self) -> int:
        return self.scoring.of(self.word, self.verdict)

    @property
    def changed(self) -> bool:
        return self.verdict is not self.proposed

    @property
    def risk(self) -> float:
        return risk(self.verdict, self.doubt)


def proposed_entry(
    word: str, paths: list[Path], mode: GridMode, split: Split, context: Context
) -> Entry:
    """A word's entry before the theme and the editor's work are applied."""
    vocabulary = context.vocabulary
    advice = context.advise(word, mode.audience, mode.reading_level)
    verdict, code, reason, doubt, to_check, locked = advice.suggestion
    offered = split.verdict_for(word, verdict)
    if locked:
        source = VerdictSource.LOCK
    elif advice.is_marked:
        source = VerdictSource.MARK
    elif advice.ruling:
        source = VerdictSource.RULING
        if offered is not verdict:
            reason = f"{reason}; the proposal has it as {offered}"
            doubt = _DISAGREEMENT
    elif offered is not verdict:
        source = VerdictSource.PROPOSAL
        origin = "listed by the proposal" if offered is Verdict.LISTED else "bonus in the proposal"
        reason = f"{origin}; {reason}"
        # The costly mistakes are to require a word that we would not, or to accept one that we
        # would discard. Only those are put to the editor.
        if offered is Verdict.LISTED or verdict is Verdict.DISCARD:
            doubt = _DISAGREEMENT
        verdict = offered
    else:
        source = VerdictSource.SUGGESTION
    entry = Entry(
        word=word,
        verdict=verdict,
        code=code,
        reason=reason,
        doubt=doubt,
        to_check=to_check or doubt == _DISAGREEMENT,
        source=source,
        proposed=verdict,
        suggested=context.suggest(word, mode.audience, mode.reading_level).verdict,
        listability=vocabulary.listability(word),
        facts=vocabulary.facts(word),
        paths=easiest_first(paths, mode) if mode.is_for_kids else paths,
        tiles=frozenset().union(*paths),
        scoring=mode.points,
    )
    return as_tested(entry, mode, context) if source is VerdictSource.PROPOSAL else entry


def as_tested(entry: Entry, mode: GridMode, context: Context) -> Entry:
    """An entry whose verdict is the board's own, put on To check if testers' counts doubt that."""
    concern = context.concern(entry.word, mode.audience, entry.verdict)
    if concern is None:
        return entry
    suggestion = Suggestion(entry.verdict, entry.code, entry.reason)
    _, code, reason, doubt, to_check, _ = concern.about(suggestion, entry.facts)
    return entry._replace(code=code, reason=reason, doubt=doubt, to_check=to_check)


def as_theme_word(entry: Entry) -> Entry:
    """The entry of a theme's word: listed, unless it is barred or marked too hard."""
    is_barred = entry.source is VerdictSource.RULING and entry.verdict is Verdict.DISCARD
    if is_barred or entry.source in (VerdictSource.LOCK, VerdictSource.MARK):
        return entry
    listed = entry.overruled(Verdict.LISTED, Reason.THEME, "theme word", VerdictSource.THEME)
    # Whoever chose the theme may not know the word's rude sense, so it stays in To check.
    if entry.to_check and entry.facts.grade.is_rude:
        reason = f"theme word; {entry.reason}"
        listed = listed._replace(reason=reason, doubt=entry.doubt, to_check=True)
    return listed._replace(proposed=Verdict.LISTED)


def worked_on(proposed: Entry, work: GridWork) -> Entry:
    """A proposed entry after the editor's move or cap, if the work has either for it."""
    if proposed.source is VerdictSource.LOCK:
        return proposed
    if move := work.moves.get(proposed.word):
        code, reason = _why_moved(proposed, move)
        return proposed.overruled(move.verdict, code, reason, VerdictSource.MOVE)
    verdict = work.cap.get(proposed.word, proposed.verdict)
    if verdict is proposed.verdict or proposed.source is VerdictSource.THEME:
        return proposed
    if verdict is not Verdict.LISTED:
        return proposed.overruled(verdict, Reason.CAPPED, "trimmed by the cap", VerdictSource.CAP)
    # Players must now find this word, so if it was in To check it stays there.
    added = proposed.overruled(verdict, Reason.CAPPED, "added by the cap", VerdictSource.CAP)
    return added._replace(doubt=proposed.doubt, to_check=proposed.to_check)


def _why_moved(entry: Entry, move: Move) -> tuple[Reason, str]:
    """The reason code and the reason for a moved word. `GridLog.changes` matches on this text."""
    more = ", this board only" if move.once else ""
    if move.reason:
        more += f": {move.reason}"
    if move.verdict is entry.verdict:
        # The word's own reason stays, since QA explains a puzzle from it.
        return entry.code, f"agreed ({entry.reason}){more}"
    return Reason.MOVED, f"moved from {entry.verdict}{more}"
