"""Reads a sheet of reports: one with a `word` column, or a support tool's export, or a mix."""

import contextlib
import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from editor.exchange.dates import DateOrder, order_of, possible_days, with_century, without_time
from editor.exchange.sheets.header import heading_key
from editor.exchange.sheets.reader import Sheet, SheetRow, read_sheet
from editor.exchange.sheets.table import text_of
from editor.messages.errors import BadInput

# The columns in which QA says what a report is about, each with other headings that it may have.
_COLUMNS = {
    # Not "type", "day" or "puzzle", which a help desk's export uses for other things.
    "word": ("rejected word", "guess"),
    "date": ("puzzle date",),
    "mode": ("puzzle mode", "game mode"),
    "letters": ("board", "grid"),
}
# What support tools call their columns. Where only one is needed, the first here is taken.
_SUBJECT = ("subject", "ticket subject", "title", "summary", "review title")
_MESSAGE = (
    *("description", "ticket description", "message", "first message", "initial message", "body"),
    *("message body", "text", "content", "comment", "comments", "details", "feedback", "review"),
    *("review text", "conversation", "transcript", "complaint", "question", "issue", "problem"),
    "report",
)
_ID = (
    *("ticket id", "ticket", "ticket number", "ticket no", "issue key", "case number", "case id"),
    *("conversation id", "id", "reference", "ref", "number"),
)
_SENT = (
    *("created at", "created", "created time", "created date", "created on", "date created"),
    *("create date", "requested", "request date", "received", "received at", "date received"),
    *("submitted", "submitted at", "date submitted", "opened", "date time opened", "sent"),
    *("sent at", "date sent", "timestamp", "date time", "time"),
)
_BEGUN = re.compile("creat|open|receiv|submit|request|sent|start")  # in any other such heading
_NUMBER = ("puzzle number", "puzzle no", "game number")
_SENDER = re.compile("requester|reporter|customer|contact|author|sender|email|name|^(from|user)$")
# An answered sheet has Handcap's columns from these two on. Its "message" is the reply.
FIRST_ADDED = ("answer", "cause")
_OR_MESSAGES = 'Or, for tickets, head the column of messages "Description" or "Message".'
_ONLY_SUBJECTS = (
    "The sheet has no messages, so only subjects were read. Export it again with each description."
)
_WORDS_IN_A_MESSAGE = 4  # on average, at the least
_SPREADSHEET_TIME = re.compile(r"([45]\d{4})(?:[.,]\d+)?")  # days since the next line's date
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?")


class Ticket(NamedTuple):
    """One row of the sheet. Any text may be empty."""

    row: SheetRow
    id: str
    sent_text: str
    sent: tuple[dt.date, ...]  # the day that it was written; two days if 04/01 could be either
    sender: str  # whatever names or addresses the row has for the player
    subject: str
    message: str
    # What QA has said that it is about:
    word: str
    date: str
    mode: str
    letters: str


class Tickets(NamedTuple):
    sheet: Sheet
    tickets: list[Ticket]
    order: DateOrder | None  # that of the dates that QA has given
    remark: str  # a sentence, if the sheet lacks something that it should have


def read_rows(path: Path, order: DateOrder | None = None) -> Sheet:
    # A form's export may have a question for a heading, and be known only by its "Timestamp".
    return read_sheet(path, _COLUMNS, ["word"], order, instead=(*_SUBJECT, *_MESSAGE, *_SENT))


def read_tickets(path: Path, order: DateOrder | None = None) -> Tickets:
    """Reads every row. Raises BadInput if the file has neither words nor messages."""
    try:
        sheet = read_rows(path, order)
    except BadInput as error:
        if error.code != "missing_column":
            raise
        raise BadInput(error.code, f"{error.message} {_OR_MESSAGES}") from error
    keys = _own_keys(sheet.headings)
    subject_at, message_at = _positions(keys, _SUBJECT), _positions(keys, _MESSAGE)
    if not (message_at or sheet.has("word")):
        others = [at for at, key in enumerate(keys) if key and at not in subject_at]
        message_at = _wordiest(sheet, others)
        if not (message_at or subject_at):
            raise BadInput("missing_column", f'{path}: It has no "word" column. {_OR_MESSAGES}')
    id_at = _positions(keys, _ID) or [at for at, text in enumerate(sheet.headings) if text == "#"]
    sent_at, date_at = _times_and_dates(sheet, keys)
    ids, sent = _reader(id_at[:1]), _reader(sent_at)
    subjects, messages, dates = _reader(subject_at), _reader(message_at), _reader(date_at)
    senders = _reader(at for at, key in enumerate(keys) if _SENDER.search(key))
    days = _days_sent({sent(row) for row in sheet.rows}, order)
    tickets = [
        Ticket(
            row,
            ids(row).lstrip("#").removesuffix(".0"),
            sent(row),
            days[sent(row)],
            senders(row),
            subjects(row),
            messages(row),
            row.text("word"),
            dates(row),
            row.text("mode"),
            row.text("letters"),
        )
        for row in sheet.rows
    ]
    if sheet.has("date"):
        order = sheet.columns["date"].date_order
    has_only_subjects = not (sheet.has("word") or any(ticket.message for ticket in tickets))
    return Tickets(sheet, tickets, order, _ONLY_SUBJECTS if tickets and has_only_subjects else "")


def _times_and_dates(sheet: Sheet, keys: list[str]) -> tuple[list[int], list[int]]:
    """The column, if any, that says when a ticket was sent; and those that date its puzzle."""
    sent_at = _positions(keys, _SENT) + [at for at, key in enumerate(keys) if _BEGUN.search(key)]
    date_at = [sheet.columns["date"].position] if sheet.has("date") else []
    # In a support tool's export, a plain "Date" is that of the ticket, and not of its puzzle.
    if date_at and keys[date_at[0]] == "date" and not sheet.has("word"):
        sent_at, date_at = [*sent_at, *date_at], []
    # Only the first is needed, and a column such as "Requester" is slow to rule out.
    dated = (at for at in sent_at if any(_is_a_time(text_of(r.cells[at])) for r in sheet.rows))
    return [*islice(dated, 1)] or _positions(keys, _SENT)[:1], date_at + _positions(keys, _NUMBER)


def _is_a_time(text: str) -> bool:
    return bool(possible_days(_date_part(text), None))


def _own_keys(headings: Sequence[str]) -> list[str]:
    """The keys of the headings, with "" for those that Handcap added when it answered the sheet."""
    keys = [heading_key(heading.partition("(")[0]) for heading in headings]  # "Created at (UTC)"
    for at, pair in enumerate(pairwise(keys)):
        if tuple(key.removeprefix("handcap") for key in pair) == FIRST_ADDED:
            return keys[:at] + [""] * (len(keys) - at)
    return keys


def _positions(keys: list[str], headings: Sequence[str]) -> list[int]:
    wanted = map(heading_key, headings)
    return [at for one in wanted for at, key in enumerate(keys) if key == one]


def _wordiest(sheet: Sheet, among: list[int]) -> list[int]:
    """The one of these columns that holds messages, if any does, whatever its heading."""

    def words_in(at: int) -> int:
        return sum(
            len(re.findall(r"[^\W\d]+(?: |$)", text_of(row.cells[at]))) for row in sheet.rows
        )

    wordiest = sorted(among, key=words_in)[-1:]
    return [at for at in wordiest if words_in(at) >= _WORDS_IN_A_MESSAGE * len(sheet.rows)]


def _reader(positions: Iterable[int]) -> Callable[[SheetRow], str]:
    """A function that gives a row's text in these columns, each on a line of its own."""
    columns = list(positions)
    return lambda row: "\n".join(filter(None, (text_of(row.cells[at]) for at in columns)))


def _days_sent(times: set[str], order: DateOrder | None) -> dict[str, tuple[dt.date, ...]]:
    """The days that each time may be on. The column as a whole may show the order of its dates."""
    written = {time: _date_part(time) for time in times}
    order = order or order_of(written.values()) or _closest_order(written.values())
    return {time: tuple(possible_days(text, order)) for time, text in written.items()}


def _date_part(time: str) -> str:
    """The date of a ticket's time, in a form that `read_date` knows."""
    if match := _UNIX_TIME.fullmatch(time):
        return dt.datetime.fromtimestamp(int(match[1]), dt.UTC).date().isoformat()
    if match := _SPREADSHEET_TIME.fullmatch(time):
        return (_SPREADSHEET_EPOCH + dt.timedelta(int(match[1]))).isoformat()
    text = re.sub("/([A-Za-z]{3})/", r"-\1-", without_time(time))  # Jira's 04/Jan/27
    return text if possible_days(text, None) else with_century(text)


def _closest_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that puts tickets on a run of days. By the other, they are all a month apart."""
    distinct = set(texts)
    days_of_the_month: Counter[DateOrder] = Counter()
    for order in DateOrder:
        with contextlib.suppress(IndexError):
            days_of_the_month[order] = len({possible_days(text, order)[0].day for text in distinct})
    varied = [order for order in DateOrder if days_of_the_month[order] > 1]
    return varied[0] if len(varied) == 1 else None
