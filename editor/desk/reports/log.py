"""Keeps answered reports in the workspace, and tells how each stands today.

The log stores what was known when a report was answered. Whether it has since been fixed is worked
out afresh each time, from the puzzle and from what players are served.
"""

import dataclasses
import datetime as dt
import functools
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.omissions import Omission
from editor.desk.qa.why import Answer
from editor.desk.reports.answering import answer_as_corrected
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import Clues
from editor.desk.reports.other_days import as_put_right
from editor.desk.reports.searching import Search
from editor.desk.reports.sheet import Report, Reports
from editor.games.protocol import Progress, no_progress
from editor.games.published import Blame, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted
from editor.store.puzzles import Slot
from editor.store.reports import LoggedReport, LoggedTicket, ReportLog
from editor.words.verdict import Verdict

# For these causes, the reply is all that is needed.
_SETTLED_BY_A_REPLY = (Blame.CHOICE, Blame.NOT_A_WORD, Blame.PLAYER)
_ONE_WORD = re.compile(r"[^\W\d_]{1,30}(?:['-][^\W\d_]{1,30})?")


class Status(StrEnum):
    OPEN = auto()  # someone has something to do
    ANSWERED = auto()
    FIXED = auto()


class Kept(NamedTuple):
    """How many reports of a sheet were new to the log, and how many it had already."""

    added: int
    known: int

    @property
    def summary(self) -> str:
        text = f"Added {counted(self.added, 'report')} to the log"
        return f"{text}; it had {self.known:,} already." if self.known else f"{text}."


class Entry(NamedTuple):
    """A report in the log, as it stands now."""

    ticket: LoggedTicket
    logged: LoggedReport
    cause: Blame
    status: Status
    answer: Answer | None  # today's; None if no puzzle was found

    @property
    def slot(self) -> Slot | None:
        return self.answer.slot if self.answer else None

    def puzzle_text(self, desk: Desk) -> str:
        title = desk.catalog.title(*self.slot) if self.slot else "Not found"
        return title if self.logged.is_sure else f"{title} (unsure)"

    def report(self) -> JsonObject:
        return {
            "id": self.ticket.id,
            **self.logged.model_dump(include={"word", "date", "mode"}),
            "cause": self.cause.code,
            "status": self.status.value,
            "unsure": not self.logged.is_sure,
            "message": self.answer.message if self.answer else "",
            "detail": self.answer.detail if self.answer else "",
        }


class ReportedWord(NamedTuple):
    """All the reports of one word."""

    word: str
    entries: list[Entry]

    @property
    def days(self) -> list[dt.date]:
        return sorted({entry.logged.date for entry in self.entries if entry.logged.date})

    @property
    def causes(self) -> list[Blame]:
        """The commonest first."""
        return [cause for cause, _ in Counter(entry.cause for entry in self.entries).most_common()]

    @property
    def open(self) -> int:
        return sum(entry.status is Status.OPEN for entry in self.entries)

    def report(self) -> JsonObject:
        causes = [cause.code for cause in self.causes]
        counts = {"count": len(self.entries), "open": self.open}
        return {"word": self.word, **counts, "days": self.days, "causes": causes}


class Log(NamedTuple):
    entries: list[Entry]  # in the order in which they were added
    faults: list[str]  # sentences on what could not be read or checked

    @property
    def words(self) -> list[ReportedWord]:
        """The most reported first."""
        by_word = defaultdict(list)
        for entry in self.entries:
            by_word[entry.logged.word].append(entry)
        words = (ReportedWord(*pair) for pair in by_word.items())
        return sorted(words, key=lambda word: (-len(word.entries), word.word))

    @property
    def summary(self) -> str:
        statuses = Counter(entry.status for entry in self.entries)
        counts = ", ".join(f"{statuses[status]:,} {status}" for status in Status)
        return f"{counted(len(self.entries), 'report')}: {counts}."


def omissions_among(entries: Iterable[Entry]) -> list[Omission]:
    """The reported words that their puzzles refuse, although they can be played there."""
    return [
        Omission(*entry.slot, answer.word)
        for entry in entries
        if entry.slot
        and (answer := entry.answer)
        and not answer.counts
        and answer.explanation.remedy is Verdict.BONUS
    ]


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
            ticket = _as_logged(same)
            earlier = log.tickets.get(ticket.key)
            if earlier and _has_puzzles(ticket) and not _has_puzzles(earlier):
                # Its puzzle has been adopted since, so this is worth having after all.
                ticket = ticket.model_copy(update={"source": f"{ticket.source}-found"})
            if log.has(ticket) or ticket.is_corrected:
                known += len(ticket.reports)
            elif ticket.reports or earlier:
                new.append(ticket)
        log.add(new, desk.now())
    return Kept(sum(len(ticket.reports) for ticket in new), known)


def _has_puzzles(ticket: LoggedTicket) -> bool:
    return any(report.date and report.mode for report in ticket.reports)


def _as_logged(reports: Sequence[Report]) -> LoggedTicket:
    """One ticket's reports. It may have had several rows."""
    logged = {}
    for report in reports:
        if answer := report.answer:
            blame = answer.explanation.blame
            is_settled = answer.is_fixed or (blame in _SETTLED_BY_A_REPLY and not report.unsure)
            is_found = answer.published is not None or blame.is_to_look_into
            logged[answer.word, answer.slot] = LoggedReport(
                word=_as_kept(answer),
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
        reports=list(logged.values()),
    )


def _as_kept(answer: Answer) -> str:
    """The word, or steps that a puzzle could read. Anything else may be a name or an address."""
    are_steps = answer.published and answer.explanation.answer not in ("not_letters", "no_puzzle")
    return answer.word if are_steps or _ONE_WORD.fullmatch(answer.word) else "?"


def correct(
    desk: Desk, sheet: Reports, report: Report, words: str, date: str, mode: str
) -> Reports:
    """Records what a person says that a ticket is about. Returns the sheet with its new answers."""
    corrected = answer_as_corrected(desk, report, words, date, mode)
    with desk.workspace.locked():
        log = ReportLog(desk.workspace)
        ticket = _as_logged(corrected)
        # If the log lacks the reading that this corrects, adding the sheet later must not undo it.
        log.add([ticket, _changed(ticket)], desk.now())
    key = report.source.key
    rows = [other for other in sheet.rows if other.source.key != key]
    for row in {
        other.row.number: other.row for other in sheet.rows if other.source.key == key
    }.values():
        rows += [dataclasses.replace(each, row=row) for each in corrected]
    return dataclasses.replace(sheet, rows=sorted(rows, key=lambda each: each.row.number))


def _changed(ticket: LoggedTicket, **changes: object) -> LoggedTicket:
    """A version of a ticket that a person has made."""
    return ticket.model_copy(update={"source": uuid.uuid4().hex[:12], **changes})


def close(desk: Desk, entries: Iterable[Entry]) -> str:
    """Marks open reports as answered, on a person's word that there is nothing more to do."""
    closing = {
        (entry.ticket.key, entry.logged.word): entry
        for entry in entries
        if entry.status is Status.OPEN
    }

    def closed(key: str, report: LoggedReport) -> LoggedReport:
        entry = closing.get((key, report.word))
        if entry is None:
            return report
        counts = entry.answer.counts if entry.answer else report.was_accepted
        return report.model_copy(update={"status": "answered", "was_accepted": counts})

    with desk.workspace.locked():
        log = ReportLog(desk.workspace)
        tickets = [log.tickets[key] for key in {key for key, _ in closing} if key in log.tickets]
        log.add(
            [_changed(t, reports=[closed(t.key, r) for r in t.reports]) for t in tickets],
            desk.now(),
        )
    return f"Marked {counted(len(closing), 'report')} as answered."


def with_ids(log: Log, ids: Collection[str]) -> list[Entry]:
    """The reports of these tickets. Raises BadInput if the log lacks one."""
    wanted = {each.lstrip("#") for each in ids}
    if unknown := sorted(wanted - {entry.ticket.id for entry in log.entries}):
        raise BadInput("unknown_id", f"The log has no ticket {quoted(unknown[0])}.")
    return [entry for entry in log.entries if entry.ticket.id in wanted]


def read_log(desk: Desk, progress: Progress = no_progress) -> Log:
    """Answers every report again, and asks the site about those that are open or amended."""
    stored = ReportLog(desk.workspace)
    pairs = [(ticket, logged) for ticket in stored.tickets.values() for logged in ticket.reports]
    amended = {(last.date, last.mode) for last in desk.records.revised}
    slots = [_slot_of(desk, logged) for _, logged in pairs]
    is_open = [logged.status == "open" for _, logged in pairs]
    search = Search(desk)
    search.files = fetch(
        desk, (s for s, o in zip(slots, is_open, strict=True) if s and (o or s in amended))
    )
    answer_on = functools.cache(search.answer_or_damage)
    entries = {}
    # Puzzle by puzzle, so that each is read once.
    for done, at in enumerate(sorted(range(len(pairs)), key=lambda at: str(slots[at]))):
        progress("Reading the log", done, len(pairs))
        ticket, logged = pairs[at]
        clues = Clues(sent=ticket.sent, recalls_another_day=ticket.recalls_another_day)
        slot = slots[at]
        answer = answer_on(logged.word, slot, clues) if slot else None
        entry = _entry(desk, ticket, logged, answer)
        if entry.answer and logged.is_vague:
            entry = entry._replace(answer=search.as_a_guess(entry.answer))
        entries[at] = entry
    faults = [*(problem.message for problem in stored.damaged), search.files.trouble]
    return Log([entries[at] for at in range(len(pairs))], list(filter(None, faults)))


def _slot_of(desk: Desk, logged: LoggedReport) -> Slot | None:
    if logged.date and logged.mode and logged.mode in desk.catalog.modes:
        return logged.date, logged.mode
    return None


def _entry(desk: Desk, ticket: LoggedTicket, logged: LoggedReport, answer: Answer | None) -> Entry:
    """How a report stands, by today's answer to it."""
    cause = Blame.of_code(logged.cause)
    status = Status(logged.status)
    if answer is None or answer.published is None:
        return Entry(ticket, logged, cause, status, answer)
    is_noted = answer.word in answer.published.left_out
    has_changed = answer.counts != logged.was_accepted
    if has_changed or (answer.counts and cause in (Blame.SERVED, Blame.FILE)):
        answer = as_put_right(desk, answer)
    if answer.is_fixed and logged.is_sure:
        status = Status.FIXED
    elif has_changed:  # The reply that the player had is out of date, and they lack the correction.
        status = Status.OPEN
    elif is_noted and not answer.counts and logged.is_sure:
        cause, status = Blame.CHOICE, Status.ANSWERED
    return Entry(ticket, logged, cause, status, answer)
