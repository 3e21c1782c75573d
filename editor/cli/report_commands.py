"""Commands about players' reports: answering them, and the log that keeps them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DateOrderOption, open_desk
from editor.cli.output import emit, exit_if_any, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer
from editor.desk.reports import keeping, log
from editor.desk.reports.answering import answer_sheet
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import read_clues
from editor.desk.reports.log import Entry, Log, Status
from editor.desk.reports.searching import Search
from editor.desk.reports.sheet import Report, Reports
from editor.exchange.dates import DateOrder
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, counted, some_words

_ROWS_NAMED = 20


def why(
    options: Shared,
    word: Annotated[
        str | None, typer.Argument(metavar="WORD", help="A word, or a path such as A1-B2-C2.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="DATE", help="Such as 2027-01-04, Dec 24 or yesterday.")
    ] = None,
    mode: Annotated[
        str | None, typer.Option(metavar="MODE", help="Such as classic, kids or 3x3.")
    ] = None,
    letters: Annotated[
        str, typer.Option("--letters", metavar="LETTERS", help="The board, as the player gave it.")
    ] = "",
    file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A sheet of reports, or an export of tickets."),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the answered sheet here.")
    ] = None,
    date_order: DateOrderOption = None,
) -> None:
    """Say why a puzzle takes or refuses a word."""
    if word is not None and file is None and export is None:
        _why_for_a_word(options, word, date or "", mode or "", letters, date_order)
    elif file is not None and word is None and not (date or mode or letters):
        _why_for_a_sheet(options, file, export, date_order)
    else:
        message = "Give a WORD with --date, --mode or --letters; or else a sheet with --file."
        raise BadInput("usage", message)


def _why_for_a_sheet(
    options: Shared, file: Path, export: Path | None, date_order: DateOrder | None
) -> None:
    desk = open_desk(options)
    sheet = _answered(desk, file, date_order)
    lines = list(_sheet_lines(desk, sheet))
    if export:
        sheet.export(export)
        lines.append(f"Wrote {export}.")
    emit(options.as_json, [row.report() for row in sheet.rows], lines)


def _answered(desk: Desk, file: Path, date_order: DateOrder | None) -> Reports:
    with progress_bar() as progress:
        sheet = answer_sheet(desk, file, date_order, progress)
    if sheet.trouble:
        warn(sheet.trouble)
    return sheet


def _why_for_a_word(
    options: Shared, word: str, date: str, mode: str, letters: str, date_order: DateOrder | None
) -> None:
    """Prints one answer if the date and mode name one puzzle, and otherwise a list of them."""
    desk = open_desk(options)
    clues = read_clues(desk, date, mode, letters, date_order)
    search = Search(desk)
    search.files = fetch(desk, search.slots(clues))
    if search.files.trouble:
        warn(search.files.trouble)
    # "kids" is two modes, and "last Monday" is usually two days, so those are searched instead.
    is_one_puzzle = desk.catalog.find(mode) is not None and not letters
    if clues.slot and is_one_puzzle:
        answer = search.answer_on(word, clues.slot, clues)
        emit(options.as_json, answer.report(), _answer_lines(desk, answer))
        return
    answers = search.answers(word, clues)
    lines = [line for answer in answers for line in _answer_lines(desk, answer)]
    emit(options.as_json, [answer.report() for answer in answers], lines)


def _answer_lines(desk: Desk, answer: Answer, label: str | None = None) -> list[str]:
    heading = label or answer.explanation.answer
    if answer.slot:
        heading = f"{desk.catalog.title(*answer.slot)}: {heading}"
    lines = [heading, f"  {answer.message}"]
    if answer.detail:
        lines.append(f"  For the team: {answer.detail}")
    return lines


def _sheet_lines(desk: Desk, sheet: Reports) -> Iterable[str]:
    for group in sheet.groups:
        count = counted(len(group.reports), "report")
        yield f"{group.word.upper()}: {group.answer}, {count}. {group.blame.value}."
        # One word and cause can span puzzles, each with its own message.
        alike = defaultdict(list)
        for report in group.reports:
            answer = report.likely[0]
            alike[answer.date, answer.mode, answer.message, report.doubt].append(report)
        for same in alike.values():
            label = f"{_named(same)}. {same[0].doubt}".rstrip()
            yield from (f"  {line}" for line in _answer_lines(desk, same[0].likely[0], label))
    if sheet.set_apart:
        yield f"About no word, so not answered: {_named(sheet.set_apart)}."
    yield from _unsure_lines(sheet.set_apart)
    yield from (report.problem for report in sheet.problems)
    yield sheet.findings
    yield sheet.summary


def _named(reports: list[Report]) -> str:
    """Such as "tickets 101 and 102", or "row 4" if one has no ID."""
    if all(report.source.has_own_id for report in reports):
        noun, names = "ticket", [report.source.id for report in reports]
    else:
        noun, names = "row", [str(report.row.number) for report in reports]
    return f"{noun}{'s' if len(names) > 1 else ''} {some_words(names, _ROWS_NAMED)}"


def _unsure_lines(reports: Iterable[Report]) -> Iterable[str]:
    unsure = (report for report in reports if report.unsure)
    return dict.fromkeys(f"Unsure of {_named([report])}. {report.unsure}" for report in unsure)


def add(
    options: Shared,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    date_order: DateOrderOption = None,
) -> None:
    """Answer a sheet of reports, and keep them in the log. None is kept twice."""
    desk = open_desk(options, to_write=True)
    sheet = _answered(desk, file, date_order)
    kept = keeping.keep(desk, sheet.rows)
    entries = []
    if options.as_json:  # Only a program is told how each stands, which means reading the log.
        keys = {report.source.key for report in sheet.rows}
        entries = [entry for entry in _read_log(desk).entries if entry.ticket.key in keys]
    lines = [*_unsure_lines(sheet.rows), sheet.summary, kept.summary]
    emit(options.as_json, [entry.report() for entry in entries], lines)
    exit_if_any(*(report.problem for report in sheet.problems))


def list_(
    options: Shared,
    status: Annotated[Status | None, typer.Option(case_sensitive=False, help="Only these.")] = None,
) -> None:
    """List the reports in the log, and how each stands."""
    desk = open_desk(options)
    found = _read_log(desk)
    entries = [entry for entry in found.entries if status in (None, entry.status)]
    lines = [*_entry_lines(desk, entries), found.summary]
    emit(options.as_json, [entry.report() for entry in entries], lines)
    exit_if_any(*found.faults)


def top(options: Shared) -> None:
    """List the words that are reported most, across days and causes."""
    found = _read_log(open_desk(options))
    rows = [
        [
            each.word.upper(),
            f"{len(each.entries):,}",
            f"{each.open:,}",
            f"{len(each.days):,}",
            "; ".join(cause.value for cause in each.causes),
        ]
        for each in found.words
    ]
    table = columns([["Word", "Reports", "Open", "Days", "Causes"], *rows]) if rows else []
    emit(options.as_json, [each.report() for each in found.words], [*table, found.summary])
    exit_if_any(*found.faults)


def close(options: Shared, ids: Annotated[list[str], typer.Argument(metavar="ID")]) -> None:
    """Mark the open reports of these tickets as answered."""
    desk = open_desk(options, to_write=True)
    summary = keeping.close(desk, log.with_ids(_read_log(desk), ids))
    entries = log.with_ids(_read_log(desk), ids)
    emit(options.as_json, [entry.report() for entry in entries], [summary])


def _read_log(desk: Desk) -> Log:
    with progress_bar() as progress:
        return log.read_log(desk, progress)


def _entry_lines(desk: Desk, entries: list[Entry]) -> list[str]:
    rows = [
        [
            entry.ticket.id,
            entry.logged.word.upper(),
            entry.puzzle_text(desk),
            entry.status.value,
            entry.cause.value,
        ]
        for entry in entries
    ]
    return columns([["Ticket", "Word", "Puzzle", "Status", "Cause"], *rows]) if rows else []
