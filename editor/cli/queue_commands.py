"""Commands that make a workspace and fill its queue."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import Shared
from editor.cli.output import columns, emit, warn
from editor.desk import proposing, reports
from editor.phrases import counted
from editor.store.dates import read_date
from editor.store.reading import storable
from editor.store.workspace import Workspace


def init(options: Shared, folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make an empty workspace."""
    made = Workspace(folder)
    made.initialise()
    emit(
        options.as_json,
        {"workspace": storable(str(made.root))},
        [f"The workspace is ready in {made.root}."],
    )


def generate(
    options: Shared,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first date; today by default.")
    ] = None,
    days: Annotated[int, typer.Option(metavar="N", help="How many days.")] = proposing.A_WEEK,
    modes: Annotated[
        list[str] | None, typer.Option("--mode", metavar="M", help="A mode; may be repeated.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Another seed gives other boards.")
    ] = None,
) -> None:
    """Propose a board for each date and mode that has neither a proposal nor a puzzle."""
    from rich.console import Console
    from rich.progress import Progress

    desk = options.open_desk(to_write=True)
    slots = proposing.open_slots(
        desk, None if start is None else read_date(start), days, modes or ()
    )
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Proposing boards", total=len(slots))
        made = proposing.generate(
            desk, slots, seed, lambda done, _: bar.update(task, completed=done)
        )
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
    day = None if date is None else read_date(date)
    proposal_id = proposing.add(
        desk, proposing.typed_review(desk, mode, {"letters": " ".join(letters)}, day)
    )
    emit(options.as_json, {"id": proposal_id}, [proposal_id])


def queue(options: Shared) -> None:
    """List what waits."""
    entries = reports.queue_report(options.open_desk())
    boards = [
        [
            e["id"],
            str(e["date"] or "no date"),
            e["mode"],
            "/".join(e.get("letters", ())).upper(),
            e["state"],
        ]
        for e in entries
        if "problem" not in e
    ]
    problems = [f"problem: {entry['problem']}" for entry in entries if "problem" in entry]
    nothing = ['Nothing waits. "handcap generate" proposes a week of boards.']
    emit(options.as_json, entries, [*columns(boards), *problems] or nothing)
