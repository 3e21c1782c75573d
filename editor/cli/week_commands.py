"""Commands about a run of days as players will meet it: the read-through, and test solves."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DateOrderOption, FromOption, date_or_none, open_desk
from editor.cli.output import agrees, emit, exit_if_any, progress_bar
from editor.cli.shared_options import Shared
from editor.desk.core.desk import Desk
from editor.desk.solves import exporting, importing
from editor.desk.solves.outcome import Outcome, outcome_for
from editor.desk.solves.refusals import refusal_lines, refused_tries
from editor.desk.week import aligning
from editor.desk.week.read_through import read_through
from editor.games.history import WEEK
from editor.games.published import JsonObject
from editor.messages.phrases import counted

DaysOption = Annotated[int, typer.Option(metavar="N", help="How many days.")]


def consistency(
    options: Shared,
    start: FromOption = None,
    days: DaysOption = WEEK,
    apply: Annotated[
        bool, typer.Option("--apply", help="Give puzzles that are not yet due the latest rulings.")
    ] = False,
) -> None:
    """Read some days' boards together, for words treated two ways, repeats and difficulty."""
    desk = open_desk(options)
    first = date_or_none(start) or desk.today
    with progress_bar() as progress:
        found = read_through(desk, first, days, progress)
    alignments = found.alignments
    changes = [f"  {alignment}" for alignment in alignments]
    puzzles = counted(len(alignments), "puzzle")
    applied = bool(apply and alignments and agrees(options.as_json, changes))
    if applied:
        aligning.apply(desk, alignments)
        found = read_through(desk, first, days)
        lines = [f"Brought {puzzles} into line:", *changes, *found.describe()]
    elif alignments:
        lines = [*found.describe(), f"--apply would bring {puzzles} into line:", *changes]
    else:
        lines = found.describe()
    report = {"changes": [alignment.report() for alignment in alignments], "applied": applied}
    emit(options.as_json, found.report() | report, lines)
    exit_if_any(found.fault)


def export(
    options: Shared,
    file: Annotated[Path, typer.Argument(metavar="FILE.html")],
    start: FromOption = None,
    days: DaysOption = WEEK,
    modes: Annotated[
        list[str] | None, typer.Option("--mode", metavar="MODE", help="Only this mode; repeatable.")
    ] = None,
) -> None:
    """Write one page that plays some days' grids, offline. It holds the answers."""
    desk = open_desk(options)
    first = date_or_none(start) or desk.today
    with progress_bar() as progress:
        exported = exporting.export(desk, file, first, days, modes or (), progress)
    emit(options.as_json, exported.report(), [exported.summary])
    exit_if_any(*exported.left_out)


def import_(
    options: Shared,
    files: Annotated[list[Path], typer.Argument(metavar="FILE")],
    date_order: DateOrderOption = None,
) -> None:
    """Take in testers' results, or a sheet with word, date, mode, found and players."""
    desk = open_desk(options)
    reading = importing.read(desk, files, order=date_order)
    importing.save(desk, reading)
    report, lines = _shown(desk, outcome_for(desk, reading.boards))
    report |= {
        "added": len(reading.new),
        "left_out": reading.left_out,
        "uncounted": reading.uncounted,
    }
    emit(options.as_json, report, [reading.summary, *reading.uncounted, *lines])
    exit_if_any(*reading.left_out)


def list_(options: Shared) -> None:
    """Show what all the counts so far have found, with the tries that were refused."""
    desk = open_desk(options)
    report, lines = _shown(desk, outcome_for(desk))
    emit(options.as_json, report, lines or ["No counts have been imported."])
    exit_if_any(*(problem.message for problem in desk.finds.damaged))


def _shown(desk: Desk, outcome: Outcome) -> tuple[JsonObject, list[str]]:
    refused = refused_tries(desk, outcome.counts)
    report = outcome.report() | {"refused": [row.report() for row in refused.rows]}
    return report, [*outcome.describe(desk), *refusal_lines(refused)]
