"""Commands about puzzles that have shipped."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DateOption, DateOrderOption, ModeOption, Shared
from editor.cli.output import emit, progress_bar, warn
from editor.desk import adopting, player_reports, reports, revisions, verifying
from editor.desk.desk import Desk
from editor.desk.why import Answer, answers
from editor.errors import BadInput
from editor.phrases import counted
from editor.store.dates import read_date
from editor.words.verdict import Verdict


def why(
    options: Shared,
    word: Annotated[str | None, typer.Argument(metavar="WORD")] = None,
    date: Annotated[str | None, typer.Option(metavar="D")] = None,
    mode: Annotated[str | None, typer.Option(metavar="M")] = None,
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
        or (export and word)
    ):
        message = "Give a WORD with --date, --mode or --letters; or else a sheet with --file."
        raise BadInput("usage", message)
    desk = options.open_desk()
    if file:
        sheet = player_reports.answer_sheet(desk, file, date_order)
        if export:
            sheet.export(export)
        emit(options.as_json, [row.report() for row in sheet.rows], _sheet_lines(sheet))
        return
    day = None if date is None else read_date(date, date_order)
    found = answers(desk, word or "", day, mode and desk.catalog.mode(mode).name, letters)
    lines = [line for answer in found for line in _answer_lines(desk, answer)]
    is_exact = day and mode and not letters
    emit(options.as_json, found[0].report() if is_exact else [a.report() for a in found], lines)


def _answer_lines(desk: Desk, answer: Answer) -> list[str]:
    found = answer.explanation
    where = (
        f"{revisions.title(desk, answer.date, answer.mode)}: "
        if answer.date and answer.mode
        else ""
    )
    detail = [f"  For the team: {found.detail}"] if found.detail else []
    return [f"{where}{found.answer}", f"  {answer.message}", *detail]


def _sheet_lines(sheet: player_reports.Reports) -> Iterable[str]:
    for group in sheet.groups:
        rows = ", ".join(str(report.row.number) for report in group.reports[:20])
        count, first = counted(len(group.reports), "report"), group.reports[0]
        yield f"{group.word.upper()}: {group.answer}, {count} (row {rows}). {first.doubt}".rstrip()
        yield f"  {first.likely[0].message}"
    yield from (report.problem for report in sheet.problems)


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
) -> None:
    """Make a new revision of a shipped puzzle."""
    desk = options.open_desk()
    slot = read_date(date), desk.catalog.mode(mode).name
    record = revisions.amend(desk, *slot, word, to, reason, word_of_the_day)
    report = reports.approval_report(desk, record)
    emit(options.as_json, report, [f"Wrote {report['file']}, revision {report['revision']}."])


def history(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """Show what was proposed for a date and mode, what was changed, and each revision."""
    desk = options.open_desk()
    slot = read_date(date), desk.catalog.mode(mode).name
    events = [event._asdict() for event in revisions.history(desk, *slot)]
    emit(options.as_json, events, revisions.history_lines(desk, *slot))


def adopt(
    options: Shared,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    date_order: DateOrderOption = None,
) -> None:
    """Take in puzzles that shipped before Handcap. Their faults are reported, not mended."""
    with progress_bar() as progress:
        done = adopting.adopt(options.open_desk(to_write=True), folder, date_order, progress)
    emit(options.as_json, done.report(), [*_note_lines(done.proof), done.summary])
    for note in done.left_out:
        warn(f"Not adopted: {note.file}: {note.message}")
    if done.left_out:
        raise typer.Exit(1)
