"""Commands about approved puzzles."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import (
    DateOption,
    DateOrderOption,
    FallbackModeOption,
    FirstDayOption,
    KeysOption,
    ModeOption,
    TimeZoneOption,
    open_desk,
)
from editor.cli.output import emit, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.qa import adopting, path_cases, revisions, slot_history, verifying
from editor.desk.qa.why import Answer
from editor.desk.reports import searching
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import read_clues
from editor.desk.reports.sheet import Reports, answer_sheet
from editor.desk.schedule import withholding
from editor.exchange.boards.questions import read_answers
from editor.exchange.dates import DateOrder, read_date
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, counted, some_words
from editor.words.verdict import Verdict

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
        Path | None, typer.Option(metavar="FILE", help="A sheet of reports: word, date, mode.")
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
    sheet = answer_sheet(desk, file, date_order)
    if sheet.trouble:
        warn(sheet.trouble)
    lines = list(_sheet_lines(desk, sheet))
    if export:
        sheet.export(export)
        lines.append(f"Wrote {export}.")
    emit(options.as_json, [row.report() for row in sheet.rows], lines)


def _why_for_a_word(
    options: Shared, word: str, date: str, mode: str, letters: str, date_order: DateOrder | None
) -> None:
    """Prints one answer if the date and mode name one puzzle, and otherwise a list of them."""
    desk = open_desk(options)
    clues = read_clues(desk, date, mode, letters, date_order)
    served = fetch(desk, searching.slots_for(desk, clues))
    if served.trouble:
        warn(served.trouble)
    # "kids" is two modes, and "last Monday" is usually two days, so those are searched instead.
    is_one_puzzle = desk.catalog.find(mode) is not None and not letters
    if clues.slot and is_one_puzzle:
        answer = searching.answer_on(desk, word, clues.slot, clues, served)
        emit(options.as_json, answer.report(), _answer_lines(desk, answer))
        return
    answers = searching.answers(desk, word, clues, served)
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
            rows = some_words((str(report.row.number) for report in same), _ROWS_NAMED)
            noun = "rows" if len(same) > 1 else "row"
            label = f"{noun} {rows}. {same[0].doubt}".rstrip()
            yield from (f"  {line}" for line in _answer_lines(desk, same[0].likely[0], label))
    yield from (report.problem for report in sheet.problems)
    yield sheet.findings
    yield sheet.summary


def testcases(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """List paths that the game must accept and refuse, for its own tests."""
    desk = open_desk(options)
    cases = path_cases.path_cases(desk, read_date(date), desk.catalog.mode(mode).name)
    board = columns([[tile.upper() for tile in row] for row in cases.letters])
    rows = [
        [case.word.upper(), case.expect, ",".join(map(str, case.path)), case.why]
        for case in cases.cases
    ]
    table = columns([["Word", "Expect", "Tiles, from 0", "Why"], *rows])
    emit(options.as_json, cases.report(), [*board, "", *table, cases.summary])


def _finding_lines(result: verifying.Verification) -> list[str]:
    faults = [f"fault {fault.file}: {fault.message}" for fault in result.faults]
    advisories = [f"advisory {advice.file}: {advice.message}" for advice in result.advisories]
    return faults + advisories


def verify(
    options: Shared, folder: Annotated[Path | None, typer.Argument(metavar="DIR")] = None
) -> None:
    """Check every approved puzzle for faults. Given DIR, check the puzzles in that folder."""
    with progress_bar() as progress:
        result = verifying.verify(open_desk(options), folder, progress)
    emit(options.as_json, result.report(), [*_finding_lines(result), result.summary])
    if result.faults:
        raise typer.Exit(1)


def amend(
    options: Shared,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    date: DateOption,
    mode: ModeOption,
    to: Annotated[Verdict, typer.Option(case_sensitive=False, help="Where the word goes.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the puzzle's history.")],
    word_of_the_day: Annotated[
        str | None, typer.Option(metavar="WORD", help="To replace a withdrawn Word of the Day.")
    ] = None,
    add_to_lexicon: Annotated[
        bool, typer.Option("--add-to-lexicon", help="Also make it a word, if it is not one yet.")
    ] = False,
    accept_warnings: Annotated[
        bool, typer.Option("--accept-warnings", help="Add it even if it can give offence.")
    ] = False,
) -> None:
    """Change one word of a puzzle that has shipped. This makes a new revision of it."""
    desk = open_desk(options)
    slot = read_date(date), desk.catalog.mode(mode).name
    record = revisions.amend(
        desk,
        *slot,
        word,
        to,
        reason,
        word_of_the_day,
        add_to_lexicon=add_to_lexicon,
        accept_warnings=accept_warnings,
    )
    awaits = withholding.awaits_publishing(desk, slot[0])
    report = json_output.approval_report(desk, record) | {"needs_publishing": awaits}
    lines = [f"Wrote {report['file']}, revision {report['revision']}."]
    if featured := record.trace.featured:  # It may have changed.
        lines.append(f"Word of the Day: {featured.upper()}")
    if awaits:
        lines.append('It needs publishing before players have it: run "handcap publish".')
    emit(options.as_json, report, lines)


def history(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """Show what was proposed for a date and mode, what was changed, and each revision."""
    desk = open_desk(options)
    slot = read_date(date), desk.catalog.mode(mode).name
    events = [event._asdict() for event in slot_history.history(desk, *slot)]
    emit(options.as_json, events, slot_history.history_lines(desk, *slot))


def adopt(
    options: Shared,
    archive: Annotated[Path, typer.Argument(metavar="DIR_OR_FILE")],
    date_order: DateOrderOption = None,
    mode: FallbackModeOption = None,
    first_day: FirstDayOption = None,
    time_zone: TimeZoneOption = None,
    keys: KeysOption = None,
) -> None:
    """Take in puzzles that shipped before Handcap. Their faults are reported, not mended."""
    desk = open_desk(options, to_write=True)
    answers = read_answers(keys, mode, date_order, first_day, time_zone)
    with progress_bar() as progress:
        adoption = adopting.adopt(desk, archive, answers, progress)
    lines = [*_finding_lines(adoption.verification), *adoption.remarks]
    if adoption.replay.checked:
        lines.append('To publish new days in the same format, run "handcap format learn".')
    emit(options.as_json, adoption.report(), [*lines, adoption.summary])
    for note in adoption.left_out:
        warn(f"Not adopted: {note.file}: {note.message}")
    if adoption.left_out:
        raise typer.Exit(1)
