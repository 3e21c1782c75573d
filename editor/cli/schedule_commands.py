"""Commands about dates: what is covered, what is due, and taking a puzzle back."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import (
    DateOption,
    DryRunOption,
    FromOption,
    ModeOption,
    date_or_none,
    open_desk,
)
from editor.cli.output import emit, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk.qa import revisions
from editor.desk.schedule import calendar as schedule
from editor.desk.schedule import comparing, publishing, withholding
from editor.exchange.dates import read_date
from editor.exchange.site import UNREACHABLE, site_at
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, counted, full_day

_TWO_WEEKS = 14


def calendar(
    options: Shared,
    start: FromOption = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many days; {_TWO_WEEKS} by default.")
    ] = None,
    require: Annotated[
        int | None,
        typer.Option(metavar="N", help="Exit 1 if any of the first N days lacks a puzzle."),
    ] = None,
) -> None:
    """Show the state of each date and mode."""
    desk = open_desk(options)
    first = date_or_none(start) or desk.today
    gaps = [] if require is None else withholding.slots_not_ready(desk, first, require)
    if days is None:
        days = require or _TWO_WEEKS
    live = None
    try:
        live = comparing.live_slots(desk, first, days)
    except BadInput as error:
        if error.code != UNREACHABLE:
            raise
        warn(f"Handcap could not see which puzzles players have. {error.message}")
    cells = schedule.cells(desk, first, days, live)
    modes = dict.fromkeys(desk.catalog.label(cell.mode) for cell in cells)
    rows = [
        [full_day(date), *("-" if cell.brief == "empty" else cell.brief for cell in day)]
        for date, day in groupby(cells, lambda cell: cell.date)
    ]
    summary = schedule.first_gap_text(desk, schedule.coverage_by_mode(desk))
    emit(
        options.as_json,
        [cell.report() for cell in cells],
        [*columns([["", *modes], *rows]), summary],
    )
    if gaps:
        earliest = desk.catalog.title(gaps[0].date, gaps[0].mode)
        if gaps[0].state == "approved":
            earliest += ', which would be withheld: see "handcap verify"'
        warn(f"Not ready: {counted(len(gaps), 'puzzle')}. The first is {earliest}.")
        raise typer.Exit(1)


def reopen(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """Put an approved puzzle that players cannot have yet back in the queue."""
    desk = open_desk(options)
    record = revisions.reopen(desk, read_date(date), desk.catalog.mode(mode).name)
    emit(options.as_json, {"id": record.restored_as}, [f"Reopened as {record.restored_as}."])


def publish(
    options: Shared,
    folder: Annotated[Path | None, typer.Argument(metavar="DIR")] = None,
    dry_run: DryRunOption = False,
) -> None:
    """Copy the puzzles that are due or past to DIR, with the word lists that they need."""
    desk = open_desk(options)
    with progress_bar() as progress:
        result = publishing.publish(desk, folder, progress, dry_run=dry_run)
    emit(options.as_json, result.report(), result.describe(desk))
    if result.faults:
        warn(f"{counted(len(result.faults), 'file')} had to be withheld, or must be put right.")
        raise typer.Exit(1)


def compare(
    options: Shared,
    location: Annotated[str | None, typer.Argument(metavar="DIR_OR_URL")] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first date to compare.")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="How many days.")] = None,
) -> None:
    """Compare what players are served with what is approved. Nothing is changed."""
    desk = open_desk(options)
    site = site_at(location) if location else None
    with progress_bar() as progress:
        result = comparing.compare(desk, site, date_or_none(start), days, progress)
    emit(options.as_json, result.report(), result.describe(desk))
    if result.differences:
        warn("Players are not served what they should be.")
        raise typer.Exit(1)
