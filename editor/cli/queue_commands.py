"""Commands that make a workspace and fill its queue."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DateOrderOption, FallbackModeOption, FromOption, Shared, date_or_none
from editor.cli.output import emit, progress_bar, warn
from editor.desk import json_output
from editor.desk.proposals import generating, importing, proposing
from editor.exchange.reading import valid_unicode
from editor.messages.phrases import columns, counted
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace


def init(options: Shared, folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make an empty workspace."""
    made = Workspace(folder)
    start_workspace(made)
    emit(
        options.as_json,
        {"workspace": valid_unicode(str(made.root))},
        [f"The workspace is ready in {made.root}."],
    )


def generate(
    options: Shared,
    start: FromOption = None,
    days: Annotated[int, typer.Option(metavar="N", help="How many days.")] = proposing.A_WEEK,
    modes: Annotated[
        list[str] | None, typer.Option("--mode", metavar="M", help="A mode; may be repeated.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Another seed gives other boards.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="How many processes. The boards are the same."),
    ] = None,
) -> None:
    """Propose a board for each date and mode that has neither a proposal nor a puzzle."""
    desk = options.open_desk(to_write=True)
    slots = proposing.open_slots(desk, date_or_none(start), days, modes or ())
    with progress_bar() as progress:
        made = generating.generate(desk, slots, seed, progress, workers=workers)
    unfilled = [{"date": date, "mode": mode} for date, mode in made.unfilled]
    summary = f"Proposed {counted(len(made.ids), 'board')}."
    emit(options.as_json, {"ids": made.ids, "unfilled": unfilled}, [*made.ids, summary])
    if made.unfilled:
        warn(made.shortfall)
        raise typer.Exit(1)


def add(
    options: Shared,
    letters: Annotated[
        list[str], typer.Argument(metavar="LETTERS", help="Such as STAR/ENIL/DOPE/MUCH.")
    ],
    mode: Annotated[str, typer.Option(metavar="M")],
    date: Annotated[str | None, typer.Option(metavar="D")] = None,
) -> None:
    """Queue a typed board."""
    desk = options.open_desk(to_write=True)
    fields = proposing.typed_fields(desk, mode, " ".join(letters))
    proposal_id = proposing.add(
        desk, proposing.typed_review(desk, mode, fields, date_or_none(date))
    )
    emit(options.as_json, {"id": proposal_id}, [proposal_id])


def import_(
    options: Shared,
    files: Annotated[list[Path], typer.Argument(metavar="FILE")],
    date_order: DateOrderOption = None,
    mode: FallbackModeOption = None,
) -> None:
    """Queue the boards in JSON, JSON Lines, CSV, xlsx or text files: all of them, or none."""
    desk = options.open_desk(to_write=True)
    done = importing.queue_all(desk, importing.read(desk, files, date_order, mode))
    emit(options.as_json, done.report(), [*done.ids, done.summary])


def queue(options: Shared) -> None:
    """List what waits."""
    desk = options.open_desk()
    entries = json_output.queue_report(desk)
    boards = [
        [
            e["id"],
            str(e["date"] or "no date"),
            e["mode"],
            json_output.typed_form(desk, e),
            e["state"]
            + ", waiting for the producer" * e["waiting_for_producer"]
            + (f", open by {' '.join(e['open_by'].split())}" if e["open_by"] else ""),
        ]
        for e in entries
        if "problem" not in e
    ]
    problems = [f"problem: {entry['problem']}" for entry in entries if "problem" in entry]
    nothing = ['Nothing waits. "handcap generate" proposes a week of boards.']
    emit(options.as_json, entries, [*columns(boards), *problems] or nothing)
