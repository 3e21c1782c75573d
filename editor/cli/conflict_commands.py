"""Commands for what two copies of a workspace disagree on."""

from typing import Annotated

import typer

from editor.cli.options import open_desk
from editor.cli.output import emit
from editor.cli.shared_options import Shared
from editor.desk.review import conflict_sides, settling


def conflicts(options: Shared) -> None:
    """List what two copies of the workspace disagree on."""
    desk = open_desk(options)
    reports = [conflict.report() for conflict in desk.conflicts]
    emit(options.as_json, reports, conflict_sides.describe_all(desk))


def resolve(
    options: Shared,
    conflict_id: Annotated[
        str, typer.Argument(metavar="ID", help='As "handcap conflicts" lists it.')
    ],
    keep: Annotated[str, typer.Option(metavar="FILE", help="The version to keep.")],
    both: Annotated[
        bool,
        typer.Option(
            "--both", help="Also keep the other version's moves of words that FILE did not move."
        ),
    ] = False,
) -> None:
    """Settle a conflict. The version that is not kept stays in the history."""
    outcome = settling.settle(open_desk(options), conflict_id, keep, both=both)
    emit(options.as_json, {"id": conflict_id, "message": outcome}, [outcome])
