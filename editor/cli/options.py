"""The parameters that several commands have in common, and how their values are read."""

import datetime as dt
from typing import Annotated

import typer

from editor.cli.output import warn
from editor.cli.shared_options import Shared
from editor.desk.core.checks import unreadable_record
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.exchange.dates import DateOrder, read_date
from editor.store.settings import start_workspace
from editor.store.workspace import find_workspace

ID_HELP = 'The board, as "handcap queue" lists it.'
LETTERS_HELP = "The rows of the board, such as STAR/ENIL/DOPE/MUCH."

IdArgument = Annotated[str, typer.Argument(metavar="ID", help=ID_HELP)]
LettersArgument = Annotated[list[str], typer.Argument(metavar="LETTERS", help=LETTERS_HELP)]
DateOption = Annotated[str, typer.Option("--date", metavar="DATE", help="Such as 2027-01-04.")]
ModeOption = Annotated[
    str, typer.Option("--mode", metavar="MODE", help="Such as classic or kids-mini.")
]
FallbackModeOption = Annotated[
    str | None,
    typer.Option("--mode", metavar="MODE", help="The mode of any board that does not name one."),
]
FromOption = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The first date; today by default.")
]
DateOrderOption = Annotated[
    DateOrder | None,
    typer.Option("--date-order", case_sensitive=False, help="How to read a date like 04/01/2027."),
]
KeysOption = Annotated[
    list[str] | None,
    typer.Option("--key", metavar="OURS=THEIRS", help="Say which field is which: listed=main."),
]
FirstDayOption = Annotated[
    str | None,
    typer.Option(
        "--first-day", metavar="DATE", help="The date of puzzle 1, or of the list's first."
    ),
]
TimeZoneOption = Annotated[
    str | None,
    typer.Option("--time-zone", metavar="ZONE", help="The game's, such as America/New_York."),
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
]


def open_desk(options: Shared, *, to_write: bool = False) -> Desk:
    """Opens the workspace, and warns of any record in it that cannot be read.

    With `to_write`, a workspace that does not exist yet is made first.
    """
    workspace = find_workspace(options.workspace)
    if to_write and not workspace.exists:
        start_workspace(workspace)
    desk = Desk(workspace, options.editor)
    for check in unreadable_record(desk.damaged):
        warn(check.message)
    return desk


def date_or_none(text: str | None) -> dt.date | None:
    return None if text is None else read_date(text)


def days_asked_for(
    desk: Desk, start: str | None, days: int | None
) -> tuple[dt.date | None, dt.date | None]:
    """The first and last date that --from and --days name. None leaves that end open."""
    first = date_or_none(start)
    if days is None:
        return first, None
    dates = run_of_days(first or desk.today, days)
    return dates[0], dates[-1]
