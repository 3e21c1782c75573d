"""Commands about approved puzzles."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DateOption, DateOrderOption, FallbackModeOption, ModeOption, Shared
from editor.cli.output import emit, progress_bar, warn
from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.qa import adopting, path_cases, revisions, slot_history, verifying
from editor.desk.qa.why import Answer
from editor.desk.reports import searching
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import read_clues
from editor.desk.reports.sheet import Reports, answer_sheet
from editor.desk.schedule import publishing
from editor.exchange.dates import read_date
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, counted, some_words
from editor.words.verdict import Verdict

_ROWS_NAMED = 20


def why(
    options: Shared,
    word: Annotated[
        str | None, typer.Argument(metavar="WORD", help="Or a player's path: A1-B2-C2.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="D", help="Also Dec 24, yesterday or Monday.")
    ] = None,
    mode: Annotated[str | None, typer.Option(metavar="M", help="Also kids, 3x3 or daily.")] = None,
    letters: Annotated[
        str, typer.Option("--letters", metavar="LETTERS", help="The board, as the player gave it.")
    ] = "",
    file: Annotated[
        Path | None, typer.Option(metavar="F", help="A sheet of reports: word, date, mode.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="F", help="Write the answered sheet here.")
    ] = None,
    date_order: DateOrderOption = None,
) -> None:
    """Say why a puzzle takes or refuses a word."""
    if (
        (word is None) == (file is None)
        or (file and (date or mode or letters))
        or (export and not file)
    ):
        message = "Give a WORD with --date, --mode or --letters; or else a sheet with --file."
        raise BadInput("usage", message)
    desk = options.open_desk()
    if file:
        sheet = answer_sheet(desk, file, date_order)
        if sheet.trouble:
            warn(sheet.trouble)
        if export:
            sheet.export(export)
        lines = [*_sheet_lines(desk, sheet), *([f"Wrote {export}."] if export else [])]
        emit(options.as_json, [row.report() for row in sheet.rows], lines)
        return
    clues = read_clues(desk, date or "", mode or "", letters, date_order)
    served = fetch(desk, searching.slots_for(desk, clues))
    if served.trouble:
        warn(served.trouble)
    if clues.slot and desk.catalog.find(mode) and not letters:
        answer = searching.answer_on(desk, word or "", clues.slot, clues, served)
        emit(options.as_json, answer.report(), _answer_lines(desk, answer))
        return
    found = searching.answers(desk, word or "", clues, served)
    lines = [line for answer in found for line in _answer_lines(desk, answer)]
    emit(options.as_json, [answer.report() for answer in found], lines)


def _answer_lines(desk: Desk, answer: Answer, label: str | None = None) -> list[str]:
    found = answer.explanation
    where = [revisions.title(desk, *answer.slot)] if answer.slot else []
    detail = [f"  For the team: {answer.detail}"] if answer.detail else []
    return [": ".join([*where, label or found.answer]), f"  {answer.message}", *detail]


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
            label = f"row{'s' * (len(same) > 1)} {rows}. {same[0].doubt}".rstrip()
            yield from (f"  {line}" for line in _answer_lines(desk, same[0].likely[0], label))
    yield from (report.problem for report in sheet.problems)
    yield from (sheet.findings, sheet.summary)


def testcases(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """List paths that the game must accept and refuse, for its own tests."""
    desk = options.open_desk()
    found = path_cases.path_cases(desk, read_date(date), desk.catalog.mode(mode).name)
    board = columns([[tile.upper() for tile in row] for row in found.letters])
    rows = [
        [case.word.upper(), case.expect, ",".join(map(str, case.path)), case.why]
        for case in found.cases
    ]
    table = columns([["Word", "Expect", "Tiles, from 0", "Why"], *rows])
    emit(options.as_json, found.report(), [*board, "", *table, found.summary])


def _note_lines(proof: verifying.Verification) -> list[str]:
    return [
        f"{kind} {note.file}: {note.message}"
        for kind, notes in (("fault", proof.faults), ("advisory", proof.advisories))
        for note in notes
    ]


def verify(
    options: Shared, folder: Annotated[Path | None, typer.Argument(metavar="DIR")] = None
) -> None:
    """Prove every approved file again. DIR is any folder of puzzles."""
    with progress_bar() as progress:
        proof = verifying.verify(options.open_desk(), folder, progress)
    emit(options.as_json, proof.report(), [*_note_lines(proof), proof.summary])
    if proof.faults:
        raise typer.Exit(1)


def amend(
    options: Shared,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    date: DateOption,
    mode: ModeOption,
    to: Annotated[Verdict, typer.Option(case_sensitive=False)],
    reason: Annotated[str, typer.Option(metavar="TEXT")],
    word_of_the_day: Annotated[
        str | None, typer.Option(metavar="W", help="To replace a withdrawn Word of the Day.")
    ] = None,
    add_to_lexicon: Annotated[
        bool, typer.Option("--add-to-lexicon", help="For a word that the lexicon lacks.")
    ] = False,
    accept_warnings: Annotated[
        bool, typer.Option("--accept-warnings", help="Add a word that can give offence.")
    ] = False,
) -> None:
    """Make a new revision of a shipped puzzle."""
    desk = options.open_desk()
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
    awaits = publishing.awaits_publishing(desk, slot[0])
    report = json_output.approval_report(desk, record) | {"needs_publishing": awaits}
    lines = [f"Wrote {report['file']}, revision {report['revision']}."]
    if featured := record.trace.featured:  # Withdrawing it brings another.
        lines.append(f"Word of the Day: {featured.upper()}")
    lines += ['It needs publishing before players have it: run "handcap publish".'] * awaits
    emit(options.as_json, report, lines)


def history(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """Show what was proposed for a date and mode, what was changed, and each revision."""
    desk = options.open_desk()
    slot = read_date(date), desk.catalog.mode(mode).name
    events = [event._asdict() for event in slot_history.history(desk, *slot)]
    emit(options.as_json, events, slot_history.history_lines(desk, *slot))


def adopt(
    options: Shared,
    archive: Annotated[Path, typer.Argument(metavar="DIR_OR_FILE")],
    date_order: DateOrderOption = None,
    mode: FallbackModeOption = None,
) -> None:
    """Take in puzzles that shipped before Handcap. Their faults are reported, not mended."""
    desk = options.open_desk(to_write=True)
    with progress_bar() as progress:
        done = adopting.adopt(desk, archive, date_order, progress, mode=mode)
    emit(options.as_json, done.report(), [*_note_lines(done.proof), *done.remarks, done.summary])
    for note in done.left_out:
        warn(f"Not adopted: {note.file}: {note.message}")
    if done.left_out:
        raise typer.Exit(1)
