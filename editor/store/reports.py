"""The log of players' reports, as queue/reports/.

It holds what a ticket was about, and nothing of who wrote it or what they said. A ticket is never
changed: a correction is a later version of it, in a later file.
"""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from editor.games.models import Model, Omittable
from editor.store.batches import BatchFolder
from editor.store.formats import Day, Instant, Stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace

NOT_KEPT = "?"  # stands for a word that may be something private
_TICKETS_IN_A_FILE = 10_000


class LoggedReport(Model):
    """One word of a ticket, and how it was answered."""

    word: str
    date: Day | None  # None, like the mode, if no puzzle was found
    mode: str | None
    cause: str
    status: Literal["open", "answered"]  # Whether it is fixed depends on the site, so is not kept.
    was_accepted: bool  # by the approved puzzle, at the time
    is_sure: bool  # whether the word and the puzzle were more than a guess
    is_vague: bool  # whether the puzzle was only the likeliest of several


class LoggedTicket(Model):
    """One version of a ticket. One that was found to be about no word has no reports."""

    id: str
    key: str  # tells it from every other ticket, even where sheets reuse their IDs
    source: str  # the same whenever it is read from the same cells; random if a person changed it
    sent: Omittable[Day] = None
    is_corrected: bool = False
    recalls_another_day: bool = False  # The player says that the word counted before.
    objects: bool = False  # The player wants the word taken out.
    reports: list[LoggedReport]


class Closed(Model):
    """A person's word that there is nothing more to do about a report.

    It is no version of the ticket, so it cannot undo a correction that was made on another copy.
    """

    key: str  # its ticket's
    word: str
    date: Day | None
    mode: str | None
    was_accepted: bool  # If the puzzle is amended after all, the report is open again.


class ReportsFile(Stored):
    at: Instant
    tickets: list[LoggedTicket] = Field(default_factory=list)
    closed: list[Closed] = Field(default_factory=list)


class ReportLog:
    """The log as it is now on disk."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = BatchFolder(workspace, workspace.reports, ReportsFile)
        self.tickets: dict[str, LoggedTicket] = {}  # the latest version of each, by its key
        self._versions: set[tuple[str, str]] = set()
        self._closed: set[tuple[object, ...]] = set()
        self._newest: dt.datetime | None = None
        for file in sorted(self._folder.changes() or [], key=lambda file: file.at):
            self._take_in(file)

    def _take_in(self, file: ReportsFile) -> None:
        # A version counts from its first file. So a colleague who adds the same sheet later, on a
        # copy that has not yet synced, does not undo a correction.
        self._newest = file.at
        self._closed.update((c.key, c.word, c.date, c.mode, c.was_accepted) for c in file.closed)
        for ticket in file.tickets:
            if not self.has(ticket):
                self._versions.add((ticket.key, ticket.source))
                self.tickets[ticket.key] = ticket

    @property
    def damaged(self) -> list[Problem]:
        return self._folder.damaged

    def has(self, ticket: LoggedTicket) -> bool:
        """Whether this version of a ticket has ever been added."""
        return (ticket.key, ticket.source) in self._versions

    def correction_of(self, key: str, source: str) -> LoggedTicket | None:
        """A person's correction of a ticket, unless its cells have been changed since."""
        ticket = self.tickets.get(key)
        return (
            ticket if ticket and ticket.is_corrected and (key, source) in self._versions else None
        )

    def is_closed(self, ticket: LoggedTicket, report: LoggedReport, *, is_accepted: bool) -> bool:
        return (ticket.key, report.word, report.date, report.mode, is_accepted) in self._closed

    def add(
        self, at: dt.datetime, tickets: Sequence[LoggedTicket] = (), closed: Sequence[Closed] = ()
    ) -> None:
        """Writes these, if there are any. Call with the workspace locked."""
        if self._newest:  # They must come last, even if another computer's clock is ahead.
            at = max(at, self._newest + dt.timedelta(seconds=1))
        for start in range(0, max(len(tickets), len(closed)), _TICKETS_IN_A_FILE):
            part = slice(start, start + _TICKETS_IN_A_FILE)
            file = ReportsFile(at=at, tickets=list(tickets[part]), closed=list(closed[part]))
            self._folder.add(file, at)
            self._take_in(file)
