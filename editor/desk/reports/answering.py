"""Answers a sheet of reports, and answers a ticket again once its reading is corrected."""

import dataclasses
import functools
import logging
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import ClueReader, Clues
from editor.desk.reports.log import clues_of
from editor.desk.reports.other_days import as_put_right
from editor.desk.reports.reading import NO_WORD, Reading, TicketReader
from editor.desk.reports.searching import Search
from editor.desk.reports.sheet import Report, Reports, Source
from editor.exchange.dates import DateOrder
from editor.exchange.sheets.reader import SheetRow
from editor.exchange.tickets.sheet import Ticket, Tickets, read_tickets
from editor.games.protocol import Progress, no_progress
from editor.games.published import Blame
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.store.formats import digest
from editor.store.reports import LoggedTicket, ReportLog

logger = logging.getLogger(__name__)

_PUZZLES_ANSWERED = 4  # for each word: the likeliest, and the runners-up
_CLEAR_LEAD = 1.0  # A puzzle is unsure unless its score is this far ahead of the next one's.
_LONGEST_ID = 40
_OPENING = 120  # the letters of a ticket's text that tell it from another
_STILL = re.compile(r"\bstill\b", re.IGNORECASE)


class _Read(NamedTuple):
    row: SheetRow
    source: Source
    reading: Reading


class _Answered(NamedTuple):
    likely: list[Answer]
    puzzles: int
    doubt: str


def answer_sheet(
    desk: Desk, path: Path, order: DateOrder | None = None, progress: Progress = no_progress
) -> Reports:
    """Reads and answers every row. A ticket that was corrected before keeps that correction."""
    tickets = read_tickets(path, order)
    total = len(tickets.tickets)
    logger.info("Read %s from %s.", counted(total, "report"), path)
    search = Search(desk)
    reader = TicketReader(desk, ClueReader(desk, tickets.order), search)
    log = ReportLog(desk.workspace)
    reports, read = [], []
    # In order of time, so that the puzzles that one ticket needs are still at hand for the next.
    in_order = sorted(zip(tickets.tickets, _sources(tickets), strict=True), key=lambda t: t[0].sent)
    for done, (ticket, source) in enumerate(in_order):
        progress("Reading reports", done, total)
        if problem := _problem_in(ticket):
            reports.append(Report(ticket.row, [], f"Row {ticket.row.number}: {problem}", source))
        elif correction := log.correction_of(source.key, source.digest):
            source = source._replace(is_corrected=True)
            read += [_Read(ticket.row, source, reading) for reading in _as_corrected(correction)]
        else:
            read.append(_Read(ticket.row, source, reader.read(ticket)))
    for report in _answer(desk, search, read, progress):
        reports.append(_by_the_log(desk, report, log.tickets.get(report.source.key)))
    reports.sort(key=lambda report: report.row.number)
    has_free_text = any(source.text and (" " in t.word or not t.word) for t, source in in_order)
    trouble = f"{tickets.remark} {search.files.trouble}".strip()
    return Reports(tickets.sheet.headings, reports, trouble, has_free_text)


def _problem_in(ticket: Ticket) -> str:
    is_empty = not (ticket.word or ticket.subject or ticket.message)
    has_word_column = "word" in ticket.row.columns
    return ticket.row.problem or ("It names no word." if is_empty and has_word_column else "")


def _sources(tickets: Tickets) -> Iterator[Source]:
    """Each ticket's identity. One with no ID is known by its cells, and by how many are alike."""
    seen: Counter[str] = Counter()
    for ticket in tickets.tickets:
        given = ticket.word, ticket.date, ticket.mode, ticket.letters, *map(str, ticket.sent)
        text = f"{ticket.subject}\n{ticket.message}".strip()
        # Two support tools may use one ID, and one may save the same text in several ways.
        opening = re.sub("[^a-z0-9]", "", text.lower())[:_OPENING]
        key = digest([ticket.id, opening or given])
        if not ticket.id:
            seen[key] += 1
            key = digest([key, seen[key]])
        # An ID has a digit and no @. Anything else in that column may be a name or an address.
        is_an_id = any(map(str.isdigit, ticket.id)) and "@" not in ticket.id
        is_an_id &= len(ticket.id) <= _LONGEST_ID
        if " " in ticket.word:
            text = f"{ticket.word}\n{text}".strip()
        yield Source(ticket.id if is_an_id else f"r-{key[:8]}", key, digest(given), text, is_an_id)


def _as_corrected(ticket: LoggedTicket) -> list[Reading]:
    clues = clues_of(ticket)
    readings = []
    for report in ticket.reports:
        days, modes = (report.date,) if report.date else (), (report.mode,) if report.mode else ()
        readings.append(Reading([report.word], clues._replace(days=days, modes=modes)))
    return readings or [Reading([], clues)]


def _answer(desk: Desk, search: Search, read: list[_Read], progress: Progress) -> list[Report]:
    """A report for each word of each reading, after a look at what players are served."""
    if desk.settings.published:
        progress("Checking what players are served", 0, 0)
        distinct = dict.fromkeys(each.reading.clues for each in read if each.reading.words)
        search.files = fetch(desk, (slot for c in distinct for slot in search.slots(c)))

    @functools.cache  # Many players report the same word on the same puzzle.
    def answered(word: str, clues: Clues, companions: tuple[str, ...]) -> _Answered:
        ranked = search.ranked(word, clues, companions)
        likely = search.answers_on(word, clues, ranked, _PUZZLES_ANSWERED)
        doubt = ""
        if not likely[0].has_a_puzzle:
            doubt = "No puzzle fits it."
        elif len(ranked) > 1 and ranked[0].score - ranked[1].score < _CLEAR_LEAD:
            doubt = f"It could as well be {desk.catalog.title(*ranked[1].slot)}."
        return _Answered(likely, max(len(ranked), 1), doubt)

    reports = []
    for done, (row, source, reading) in enumerate(read):
        progress("Answering reports", done, len(read))
        clues = reading.clues
        if not reading.words:
            reports.append(Report(row, [], "", source, clues, unsure=reading.doubt))
        for word in reading.words:
            others = (*(other for other in reading.words if other != word), *reading.companions)
            likely, puzzles, doubt = answered(word, clues, others)
            unsure = " ".join(filter(None, (reading.doubt, clues.doubt, doubt)))
            reports.append(Report(row, likely, "", source, clues, puzzles, unsure))
    return reports


def _by_the_log(desk: Desk, report: Report, known: LoggedTicket | None) -> Report:
    """Settles whether a ticket came before an amendment, which its day alone may not show."""
    if (answer := report.answer) is None:
        return report
    for logged in known.reports if known else ():
        is_the_same = (logged.word, (logged.date, logged.mode)) == (answer.word, answer.slot)
        if is_the_same and logged.was_accepted != answer.counts:
            likely = [as_put_right(desk, answer), *report.likely[1:]]
            return dataclasses.replace(report, likely=likely)
    is_amended = answer.explanation.blame is Blame.AMENDED
    if is_amended and _STILL.search(report.source.text) and not report.source.is_corrected:
        doubt = 'It says "still", so it may have been written after the correction.'
        return dataclasses.replace(report, unsure=f"{report.unsure} {doubt}".strip())
    return report


def answer_as_corrected(
    desk: Desk, report: Report, words: str, date: str, mode: str
) -> list[Report]:
    """The reports of a ticket, once a person has said what it is about. Raises BadInput."""
    clue_reader, search = ClueReader(desk), Search(desk)
    clues = clue_reader.strictly(date, mode, sent=report.clues.sent)
    said = report.clues
    clues = clues._replace(recalls_another_day=said.recalls_another_day, objects=said.objects)
    given = TicketReader(desk, clue_reader, search).words_given(words.strip() or NO_WORD, clues)
    if given is None:
        raise BadInput("usage", "Type only the words, with a comma between each two.")
    source = report.source._replace(is_corrected=True)
    return _answer(desk, search, [_Read(report.row, source, Reading(given, clues))], no_progress)
