"""Adds to the log of reports: an answered sheet, a correction, or a report that is done."""

import dataclasses
import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer
from editor.desk.reports.answering import answer_as_corrected
from editor.desk.reports.log import Entry, Status
from editor.desk.reports.sheet import Report, Reports
from editor.games.published import Blame
from editor.messages.phrases import counted
from editor.store.reports import NOT_KEPT, Closed, LoggedReport, LoggedTicket, ReportLog
from editor.words.spelling import is_real

# For these causes, the reply is all that is needed.
_SETTLED_BY_A_REPLY = (Blame.CHOICE, Blame.NOT_A_WORD, Blame.PLAYER)
_ONE_WORD = re.compile(r"[^\W\d_]{1,30}(?:['-][^\W\d_]{1,30})?")


class Kept(NamedTuple):
    """How many reports of a sheet were new to the log, and how many it had already."""

    added: int
    known: int

    @property
    def summary(self) -> str:
        text = f"Added {counted(self.added, 'report')} to the log"
        return f"{text}; it had {self.known:,} already." if self.known else f"{text}."


def keep(desk: Desk, reports: Sequence[Report]) -> Kept:
    """Adds answered reports to the log, but none that it has had before."""
    by_ticket = defaultdict(list)
    for report in reports:
        if not report.problem:
            by_ticket[report.source.key].append(report)
    with desk.workspace.locked():
        log = ReportLog(desk.workspace)
        new, known = [], 0
        for same in by_ticket.values():
            ticket = _as_logged(desk, same)
            earlier = log.tickets.get(ticket.key)
            if earlier and _has_puzzles(ticket) and not _has_puzzles(earlier):
                # Its puzzle has been adopted since, so this is worth having after all.
                ticket = ticket.model_copy(update={"source": f"{ticket.source}-found"})
            if log.has(ticket) or ticket.is_corrected:
                known += len(ticket.reports)
            elif ticket.reports or earlier:
                new.append(ticket)
        log.add(desk.now(), new)
    return Kept(sum(len(ticket.reports) for ticket in new), known)


def _has_puzzles(ticket: LoggedTicket) -> bool:
    return any(report.date and report.mode for report in ticket.reports)


def _as_logged(desk: Desk, reports: Sequence[Report]) -> LoggedTicket:
    """One ticket's reports. It may have had several rows."""
    logged = {}
    for report in reports:
        if answer := report.answer:
            blame = answer.explanation.blame
            is_settled = (answer.is_fixed or blame in _SETTLED_BY_A_REPLY) and not report.unsure
            is_found = answer.has_a_puzzle
            logged[answer.word, answer.slot] = LoggedReport(
                word=answer.word if _may_be_kept(desk, answer, report) else NOT_KEPT,
                date=answer.date if is_found else None,
                mode=answer.mode if is_found else None,
                cause=(blame if is_found else Blame.UNKNOWN).code,
                status="answered" if is_settled else "open",
                was_accepted=answer.counts,
                is_sure=not report.unsure,
                is_vague=report.puzzles > 1,
            )
    source, clues = reports[0].source, reports[0].clues
    return LoggedTicket(
        id=source.id,
        key=source.key,
        source=source.digest,
        sent=clues.sent,
        is_corrected=source.is_corrected,
        recalls_another_day=clues.recalls_another_day,
        objects=clues.objects,
        reports=list(logged.values()),
    )


def _may_be_kept(desk: Desk, answer: Answer, report: Report) -> bool:
    """Whether the text is surely a word that was played, and no name, address or password."""
    code = answer.explanation.answer
    if not _ONE_WORD.fullmatch(answer.word):  # A ladder's steps will do.
        return answer.published is not None and code != "not_letters"
    is_far_off = answer.published is None or code in ("missing_letter", "wrong_length")
    is_a_guess = bool(report.unsure and report.source.text)
    return not (is_a_guess and is_far_off) or is_real(answer.word, desk.context.vocabulary)


def correct(
    desk: Desk, sheet: Reports, report: Report, words: str, date: str, mode: str
) -> Reports:
    """Records what a person says that a ticket is about. Returns the sheet with its new answers."""
    corrected = answer_as_corrected(desk, report, words, date, mode)
    ticket = _as_logged(desk, corrected)
    by_hand = ticket.model_copy(update={"source": uuid.uuid4().hex[:12]})
    with desk.workspace.locked():
        # If the log lacks the reading that this corrects, adding the sheet later must not undo it.
        ReportLog(desk.workspace).add(desk.now(), [ticket, by_hand])
    others = [other for other in sheet.rows if other.source.key != ticket.key]
    its_rows = {each.row.number: each.row for each in sheet.rows if each.source.key == ticket.key}
    its = [dataclasses.replace(each, row=row) for row in its_rows.values() for each in corrected]
    return dataclasses.replace(sheet, rows=sorted([*others, *its], key=lambda r: r.row.number))


def close(desk: Desk, entries: Iterable[Entry]) -> str:
    """Marks open reports as answered, on a person's word that there is nothing more to do."""
    closed = [
        Closed(
            key=entry.ticket.key,
            word=entry.logged.word,
            date=entry.logged.date,
            mode=entry.logged.mode,
            was_accepted=entry.counts,
        )
        for entry in entries
        if entry.status is Status.OPEN
    ]
    with desk.workspace.locked():
        ReportLog(desk.workspace).add(desk.now(), closed=closed)
    return f"Marked {counted(len(closed), 'report')} as answered."
