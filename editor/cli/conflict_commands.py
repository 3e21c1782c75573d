"""Commands for what two copies of a workspace disagree on."""

from typing import Annotated

import typer

from editor.cli.options import Shared
from editor.cli.output import emit
from editor.desk.review import conflict_sides, settling


def conflicts(options: Shared) -> None:
    """List what two copies of the workspace disagree on."""
    desk = options.open_desk()
    reports = [conflict.report() for conflict in desk.conflicts]
    emit(options.as_json, reports, conflict_sides.describe_all(desk))


def resolve(
    options: Shared,
    conflict_id: Annotated[str, typer.Argument(metavar="ID")],
    keep: Annotated[str, typer.Option(metavar="FILE", help="The side to keep.")],
    both: Annotated[
        bool, typer.Option("--both", help="Add the other draft's moves, where FILE has none.")
    ] = False,
) -> None:
    """Settle a conflict. The other side stays in the history."""
    done = settling.settle(options.open_desk(), conflict_id, keep, both=both)
    emit(options.as_json, {"id": conflict_id, "message": done}, [done])
