"""Commands that export the producer's word sheet, and read it back."""

import datetime as dt
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DryRunOption, Shared, date_or_none
from editor.cli.output import agrees, emit, warn
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.kids import sheet_export, word_sheet, word_survey
from editor.desk.words import house
from editor.exchange.reading import valid_unicode
from editor.messages.phrases import counted
from editor.ui.launch import export_pdf

FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]


def days_asked_for(
    desk: Desk, start: str | None, days: int | None
) -> tuple[dt.date | None, dt.date | None]:
    """The first and last date that --from and --days name. None leaves that end open."""
    first = date_or_none(start)
    if days is None:
        return first, None
    run = run_of_days(first or desk.today, days)
    return run[0], run[-1]


def export(
    options: Shared,
    file: FileArgument,
    start: Annotated[str | None, typer.Option("--from", metavar="DATE")] = None,
    days: Annotated[int | None, typer.Option(metavar="N")] = None,
    discards: Annotated[bool, typer.Option("--discards", help="List discards too.")] = False,
    unvetted: Annotated[
        bool, typer.Option("--unvetted", help="Only what needs a mark, one row a family.")
    ] = False,
) -> None:
    """Write each word of the queued and coming Kids boards, as .csv, .xlsx or .pdf."""
    desk = options.open_desk()
    survey = word_survey.survey(desk, *days_asked_for(desk, start, days), discards)
    is_pdf = file.suffix.lower() == ".pdf"
    if unvetted:
        rows = [row for row in survey.families if row.awaits_vetting]
    elif is_pdf:
        rows = [row for row in survey.families if row.mark or row.needs_mark or discards]
    else:
        rows = survey.words
    if is_pdf:
        export_pdf(desk, survey._replace(families=rows), file)
    else:
        sheet_export.export(desk, rows, file, with_forms=unvetted)
    for message in survey.unreadable:
        warn(message)
    words = survey.unvetted if unvetted else len(survey.words)
    report = {
        "file": valid_unicode(str(file)),
        "words": words,
        "rows": len(rows),
        "boards": len(survey.boards),
        "unvetted": survey.unvetted,
    }
    summary = f"{counted(words, 'word')} from {counted(len(survey.boards), 'board')}"
    in_rows = f", in {counted(len(rows), 'row')}" * (len(rows) != words)
    emit(options.as_json, report, [f"Wrote {file}: {summary}{in_rows}."])


def import_(options: Shared, file: FileArgument, dry_run: DryRunOption = False) -> None:
    """Read a marked sheet back. If any row is wrong, nothing changes."""
    desk = options.open_desk(to_write=not dry_run)
    sheet = word_sheet.read(desk, file)
    dry_run = dry_run or bool(sheet.lines and not agrees(options.as_json, sheet.describe()))
    if not dry_run:
        house.change(desk, sheet.lines)
    against = house.contradicted(desk, (line.word for line in sheet.lines))
    report = {
        "changes": sheet.report(),
        "applied": not dry_run,
        "shipped": [occurrence.report() for occurrence in against],
    }
    outcome = ["Nothing was saved."] if dry_run else house.contradiction_lines(desk, against)
    emit(options.as_json, report, [*sheet.describe(), *outcome])
