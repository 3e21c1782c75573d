"""Reads the approved and queued boards of some days together."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from editor.desk.core import checks
from editor.desk.core.dated_boards import DatedBoard, dated_boards, slots_of
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.week.aligning import Alignment
from editor.desk.week.contradictions import contradictions
from editor.desk.week.findings import Kind, WeekFinding
from editor.desk.week.repeats import repeats
from editor.games.history import WEEK
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.phrases import counted, joined, span_of_days
from editor.words.verdict import Audience, Verdict


@dataclass(frozen=True)
class ReadThrough:
    span: str
    boards: int
    findings: list[WeekFinding]  # in the order of the kinds
    alignments: list[Alignment]  # what would bring the approved puzzles into line
    unreadable: list[str]  # a sentence on each board or file that could not be taken in

    @property
    def fault(self) -> str:
        """Why these days cannot be called consistent, if so. A repeat is only a remark."""
        two_ways = (each for each in self.findings if each.kind is Kind.CONTRADICTION)
        if count := sum(not each.is_meant for each in two_ways):
            return f"Treated two ways, or against a ruling: {counted(count, 'word')}."
        if self.unreadable:
            return "Not everything could be read."
        return "" if self.boards else "Those days have no board."

    @property
    def summary(self) -> str:
        if not (self.boards or self.unreadable):
            return f"There is no board to read for {self.span}."
        counts = Counter(finding.kind for finding in self.findings)
        found = [f"{count:,} {kind.heading.lower()}" for kind, count in counts.items()]
        if self.unreadable:
            found.append(f"{len(self.unreadable):,} that could not be read")
        outcome = joined(found) or "no contradiction, no repeat, and no day off the curve"
        return f"{counted(self.boards, 'board')}, {self.span}: {outcome}."

    def report(self) -> JsonObject:
        return {
            "boards": self.boards,
            "findings": [each.report() for each in self.findings if each.kind is not Kind.TESTED],
            "tested": [each.report() for each in self.findings if each.kind is Kind.TESTED],
            "unreadable": self.unreadable,
        }

    def describe(self) -> list[str]:
        lines = []
        for kind, findings in groupby(self.findings, lambda finding: finding.kind):
            lines += [kind.heading, *(f"  {finding}" for finding in findings)]
        return [*lines, *self.unreadable, self.summary]


def read_through(
    desk: Desk,
    start: dt.date,
    days: int = WEEK,
    progress: Progress = no_progress,
) -> ReadThrough:
    dates = run_of_days(start, days)
    boards, unreadable = dated_boards(desk, slots_of(desk, dates), progress)
    # Any of these may be a board of these days, or hold a ruling on one of their words.
    unreadable += [problem.message for problem in desk.problems]
    found = contradictions(desk, boards)
    findings = [
        *found.findings,
        *_tested(desk, boards),
        *repeats(boards),
        *_off_curve(desk, boards),
    ]
    span = span_of_days(dates[0], dates[-1])
    return ReadThrough(span, len(boards), findings, found.alignments, unreadable)


def _tested(desk: Desk, boards: Sequence[DatedBoard]) -> Iterator[WeekFinding]:
    """The words that testers' counts put in doubt. An approved board has no To check for them."""
    having: dict[tuple[str, Audience, Verdict], list[DatedBoard]] = {}
    for board in boards:
        for word, verdict in board.puzzle.words.items() if board.has_word_lists else ():
            having.setdefault((word, board.mode.audience, verdict), []).append(board)
    for (word, audience, verdict), its in sorted(having.items()):
        if concern := desk.context.concern(word, audience, verdict):
            where = joined([str(board) for board in its])
            message = f"{word.upper()} is {verdict} on {where}, and was {concern.reason}."
            yield WeekFinding(Kind.TESTED, word, message, its, "Rule on it to settle that.")


def _off_curve(desk: Desk, boards: Sequence[DatedBoard]) -> Iterator[WeekFinding]:
    for board in boards:
        for check in checks.off_curve(
            board.date, board.difficulty, desk.settings.curve, str(board)
        ):
            yield WeekFinding(Kind.OFF_CURVE, None, check.message, [board])
