"""The Kids producer's commands: the word sheet, broken boards, and a school's list."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DryRunOption, days_asked_for, open_desk
from editor.cli.output import agrees, emit, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk.kids import replacing, school_list, sheet_export, word_sheet, word_survey
from editor.desk.schedule import planning
from editor.desk.words import house
from editor.messages.phrases import counted, valid_unicode
from editor.ui.launch import export_pdf
from editor.words.verdict import ReadingLevel

FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]
StartOption = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first date.")]
DaysOption = Annotated[int | None, typer.Option(metavar="N", help="How many days.")]


def export(
    options: Shared,
    file: FileArgument,
    start: StartOption = None,
    days: DaysOption = None,
    discards: Annotated[bool, typer.Option("--discards", help="List discards too.")] = False,
    unvetted: Annotated[
        bool, typer.Option("--unvetted", help="Only the words that still need a mark.")
    ] = False,
) -> None:
    """Write each word of the queued and coming Kids boards, as .csv, .xlsx or .pdf."""
    desk = open_desk(options)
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
    if len(rows) != words:
        summary += f", in {counted(len(rows), 'row')}"
    emit(options.as_json, report, [f"Wrote {file}: {summary}."])


def import_(options: Shared, file: FileArgument, dry_run: DryRunOption = False) -> None:
    """Read a marked sheet back. If any row is wrong, nothing changes."""
    desk = open_desk(options, to_write=not dry_run)
    sheet = word_sheet.read(desk, file)
    if sheet.lines and not dry_run:
        dry_run = not agrees(options.as_json, sheet.describe())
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


def replace(
    options: Shared,
    start: StartOption = None,
    days: DaysOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Repair or replace each queued Kids board that the marks have broken."""
    desk = open_desk(options)
    with progress_bar() as progress:
        found = replacing.find(desk, *days_asked_for(desk, start, days), progress)
    lines = [line for paragraph in found.describe() for line in paragraph.splitlines()]
    lines.append(found.summary)
    if found.replaced and not dry_run:
        dry_run = not agrees(options.as_json, lines)
    if dry_run:
        lines.append("Nothing was saved.")
    else:
        planning.apply(desk, found.change)
    emit(options.as_json, found.report() | {"applied": not dry_run}, lines)
    if found.left:
        raise typer.Exit(1)


def school(
    options: Shared,
    file: FileArgument,
    reading_level: Annotated[
        ReadingLevel, typer.Option(case_sensitive=False, help="The level at which it is taught.")
    ] = ReadingLevel.FLUENT,
    replaces: Annotated[
        bool, typer.Option("--replace", help="Take that level's other words off the list.")
    ] = False,
    dry_run: DryRunOption = False,
) -> None:
    """Load a school's word list, so that new Kids boards are built from it."""
    desk = open_desk(options, to_write=not dry_run)
    loaded = school_list.read(desk, file, reading_level, replaces=replaces)
    lines = loaded.describe()
    if options.as_json and loaded.remarks:
        warn("\n".join(loaded.remarks))
    if loaded.lines and not dry_run:
        dry_run = not agrees(options.as_json, lines)
    if dry_run:
        lines.append("Nothing was saved.")
    else:
        house.change(desk, loaded.lines)
    emit(options.as_json, loaded.report() | {"applied": not dry_run}, lines)
