"""Tells how each report in the log stands today.

The log stores what was known when a report was answered. Whether it has since been fixed is worked
out afresh each time, from the puzzle and from what players are served.
"""

import datetime as dt
import functools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.omissions import Omission
from editor.desk.qa.why import Answer
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import Clues
from editor.desk.reports.other_days import as_put_right
from editor.desk.reports.searching import Search
from editor.games.protocol import Progress, no_progress
from editor.games.published import Blame, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted
from editor.store.puzzles import Slot
from editor.store.reports import NOT_KEPT, LoggedReport, LoggedTicket, ReportLog
from editor.words.verdict import Verdict


class Status(StrEnum):
    OPEN = auto()  # someone has something to do
    ANSWERED = auto()
    FIXED = auto()


class Entry(NamedTuple):
    """A report in the log, as it stands now."""

    ticket: LoggedTicket
    logged: LoggedReport
    cause: Blame
    status: Status
    answer: Answer | None  # today's; None if its puzzle was not found, or its word not kept

    @property
    def slot(self) -> Slot | None:
        date, mode = self.logged.date, self.logged.mode
        return (date, mode) if date and mode else None

    @property
    def counts(self) -> bool:
        """Whether the approved puzzle accepts the word now."""
        return self.answer.counts if self.answer else self.logged.was_accepted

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
        """The most reported first. Reports whose word was not kept come last."""
        by_word = defaultdict(list)
        for entry in self.entries:
            by_word[entry.logged.word].append(entry)
        words = (ReportedWord(*pair) for pair in by_word.items())
        return sorted(
            words, key=lambda each: (each.word == NOT_KEPT, -len(each.entries), each.word)
        )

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


def with_ids(log: Log, ids: Collection[str]) -> list[Entry]:
    """The reports of these tickets. Raises BadInput if the log lacks one."""
    wanted = {each.lstrip("#") for each in ids}
    if unknown := sorted(wanted - {entry.ticket.id for entry in log.entries}):
        raise BadInput("unknown_id", f"The log has no ticket {quoted(unknown[0])}.")
    return [entry for entry in log.entries if entry.ticket.id in wanted]


def read_log(desk: Desk, progress: Progress = no_progress) -> Log:
    """Answers every report again, and asks the site about those that are open or amended."""
    stored = ReportLog(desk.workspace)
    # A ticket whose text has grown between two exports is there twice, and counts once.
    entries = {
        (ticket.id, logged.word, logged.date, logged.mode): Entry(
            ticket, logged, Blame.of_code(logged.cause), Status(logged.status), None
        )
        for ticket in stored.tickets.values()
        for logged in ticket.reports
    }
    slots = {
        key: entry.slot
        for key, entry in entries.items()
        if entry.slot and entry.slot[1] in desk.catalog.modes and entry.logged.word != NOT_KEPT
    }
    amended = {(last.date, last.mode) for last in desk.records.revised}
    may_be_fixed = (
        slot for key, slot in slots.items() if entries[key].status is Status.OPEN or slot in amended
    )
    search = Search(desk)
    search.files = fetch(desk, may_be_fixed)
    answer_on = functools.cache(search.answer_or_damage)
    # Puzzle by puzzle, so that each is read once.
    for done, key in enumerate(sorted(slots, key=slots.__getitem__)):
        progress("Reading the log", done, len(slots))
        entry = entries[key]
        answer = answer_on(entry.logged.word, slots[key], clues_of(entry.ticket))
        entry = _as_it_stands(desk, entry, answer)
        if entry.answer and entry.logged.is_vague:
            entry = entry._replace(answer=search.as_a_guess(entry.answer))
        entries[key] = entry
    for key, entry in entries.items():
        is_closed = stored.is_closed(entry.ticket, entry.logged, is_accepted=entry.counts)
        if is_closed and entry.status is Status.OPEN:
            entries[key] = entry._replace(status=Status.ANSWERED)
    faults = [*(problem.message for problem in stored.damaged), search.files.trouble]
    return Log(list(entries.values()), list(filter(None, faults)))


def clues_of(ticket: LoggedTicket) -> Clues:
    return Clues(
        sent=ticket.sent, recalls_another_day=ticket.recalls_another_day, objects=ticket.objects
    )


def _as_it_stands(desk: Desk, entry: Entry, answer: Answer) -> Entry:
    """A report with today's answer, and the status that follows from it."""
    if answer.published is None:
        return entry._replace(answer=answer)
    is_noted = answer.word in answer.published.left_out and not answer.counts
    has_changed = answer.counts != entry.logged.was_accepted
    if has_changed or (answer.counts and entry.cause in (Blame.SERVED, Blame.FILE)):
        answer = as_put_right(desk, answer)
    entry = entry._replace(answer=answer)
    if answer.is_fixed and entry.logged.is_sure:
        return entry._replace(status=Status.FIXED)
    if has_changed:  # The reply that the player had is out of date, and they lack the correction.
        return entry._replace(status=Status.OPEN)
    if is_noted and entry.logged.is_sure:
        return entry._replace(cause=Blame.CHOICE, status=Status.ANSWERED)
    return entry
