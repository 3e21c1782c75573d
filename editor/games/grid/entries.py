"""Entries: each pool word with its verdict, taken from the strongest source that has one."""

from enum import StrEnum
from typing import NamedTuple

from editor.games.grid.formats import GridWork, Move
from editor.games.grid.modes import GridMode, Scoring
from editor.games.grid.tiles import Path
from editor.games.protocol import Context
from editor.words.facts import Facts
from editor.words.suggester import Reason, risk
from editor.words.verdict import Verdict

_DISAGREEMENT = 0.9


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
    """An outside generator's own lists."""

    listed: frozenset[str] | None = None
    bonus: frozenset[str] = frozenset()
    unseen: frozenset[str] = frozenset()  # words that a change of letters has brought since

    def instead_of(self, word: str, ours: Verdict) -> Verdict:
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
    doubt: float
    to_check: bool
    source: VerdictSource
    proposed: Verdict  # before the editor's moves and cap
    suggested: Verdict  # from the word's facts and the team's taste alone
    listability: float
    facts: Facts
    paths: list[Path]
    tiles: frozenset[int]  # on any of its paths
    scoring: Scoring

    def overruled(
        self, verdict: Verdict, code: Reason, reason: str, source: VerdictSource
    ) -> "Entry":
        """The entry with a verdict that leaves nothing to ask."""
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
    vocabulary, advice = context.vocabulary, context.advise(word, mode.audience)
    verdict, code, reason, doubt, to_check, locked = advice.suggestion
    source = (
        VerdictSource.LOCK
        if locked
        else VerdictSource.MARK
        if advice.is_marked
        else VerdictSource.SUGGESTION
    )
    offered = split.instead_of(word, verdict)
    if advice.ruling:
        source = VerdictSource.RULING
        if offered is not verdict:
            reason, doubt = f"{reason}; the proposal has it as {offered}", _DISAGREEMENT
    elif offered is not verdict and source is VerdictSource.SUGGESTION:
        # Requiring a word that we would not is the costly mistake, so that is what gets asked.
        lifted = offered is Verdict.LISTED or verdict is Verdict.DISCARD
        reason = (
            f"{'listed by' if offered is Verdict.LISTED else 'bonus in'} the proposal; {reason}"
        )
        verdict, doubt, source = offered, _DISAGREEMENT if lifted else doubt, VerdictSource.PROPOSAL
    return Entry(
        word=word,
        verdict=verdict,
        code=code,
        reason=reason,
        doubt=doubt,
        to_check=to_check or doubt == _DISAGREEMENT,
        source=source,
        proposed=verdict,
        suggested=context.suggest(word, mode.audience).verdict,
        listability=vocabulary.listability(word),
        facts=vocabulary.facts(word),
        paths=paths,
        tiles=frozenset().union(*paths),
        scoring=mode.points,
    )


def in_a_theme(entry: Entry) -> Entry:
    """The entry of a theme's word: listed, unless it is barred or marked too hard."""
    is_barred = entry.source is VerdictSource.RULING and entry.verdict is Verdict.DISCARD
    if is_barred or entry.source in (VerdictSource.LOCK, VerdictSource.MARK):
        return entry
    listed = entry.overruled(Verdict.LISTED, Reason.THEME, "theme word", VerdictSource.THEME)
    if entry.to_check and entry.facts.grade.is_rude:  # Naming it does not answer for that sense.
        reason = f"theme word; {entry.reason}"
        listed = listed._replace(reason=reason, doubt=entry.doubt, to_check=True)
    return listed._replace(proposed=Verdict.LISTED)


def worked_on(proposed: Entry, work: GridWork) -> Entry:
    """A proposed entry after the editor's move or cap, if the work has either for it."""
    if proposed.source is VerdictSource.LOCK:
        return proposed
    if move := work.moves.get(proposed.word):
        return proposed.overruled(move.verdict, *_why_moved(proposed, move), VerdictSource.MOVE)
    verdict = work.cap.get(proposed.word, proposed.verdict)
    if verdict is proposed.verdict or proposed.source is VerdictSource.THEME:
        return proposed
    if verdict is not Verdict.LISTED:
        return proposed.overruled(verdict, Reason.CAPPED, "trimmed by the cap", VerdictSource.CAP)
    # Widening makes a word required, so a question about it still stands.
    added = proposed.overruled(verdict, Reason.CAPPED, "added by the cap", VerdictSource.CAP)
    return added._replace(doubt=proposed.doubt, to_check=proposed.to_check)


def _why_moved(entry: Entry, move: Move) -> tuple[Reason, str]:
    more = ", this board only" * move.once + (f": {move.reason}" if move.reason else "")
    if move.verdict is entry.verdict:
        # The word's own reason stays, since QA explains a puzzle from it.
        return entry.code, f"agreed ({entry.reason}){more}"
    return Reason.MOVED, f"moved from {entry.verdict}{more}"
