"""Commands that export the producer's word sheet, and read it back."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DryRunOption, Shared, date_or_none
from editor.cli.output import agrees, emit, warn
from editor.desk.core.days import run_of_days
from editor.desk.kids import word_sheet, word_survey
from editor.desk.words import house
from editor.exchange.reading import valid_unicode
from editor.phrases import counted
from editor.ui.launch import export_pdf

FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]


def export(
    options: Shared,
    file: FileArgument,
    start: Annotated[str | None, typer.Option("--from", metavar="DATE")] = None,
    days: Annotated[int | None, typer.Option(metavar="N")] = None,
    discards: Annotated[bool, typer.Option("--discards", help="List discards too.")] = False,
) -> None:
    """Write each word of the queued and coming Kids boards, as .csv, .xlsx or .pdf."""
    desk, first, last = options.open_desk(), date_or_none(start), None
    if days is not None:
        run = run_of_days(first or desk.today, days)
        first, last = run[0], run[-1]
    survey = word_survey.survey(desk, first, last, discards)
    if file.suffix.lower() == ".pdf":
        export_pdf(desk, survey, file)
    else:
        word_sheet.export(desk, survey, file)
    for message in survey.unreadable:
        warn(message)
    counts = {"words": len(survey.words), "boards": len(survey.boards), "unvetted": survey.unvetted}
    summary = f"{counted(len(survey.words), 'word')} from {counted(len(survey.boards), 'board')}"
    emit(
        options.as_json, {"file": valid_unicode(str(file)), **counts}, [f"Wrote {file}: {summary}."]
    )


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
