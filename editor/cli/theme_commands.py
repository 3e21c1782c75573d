"""Commands that put a theme on a date."""

from typing import Annotated

import typer

from editor.cli.options import DateOption, open_desk
from editor.cli.output import emit, warn
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.review import listing
from editor.desk.schedule import planning
from editor.exchange.dates import read_date
from editor.games.themes import Theme
from editor.messages.phrases import columns, full_day

ModesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--mode",
        metavar="MODE",
        help="A mode; may be repeated. By default, every mode that has room.",
    ),
]


def set_(
    options: Shared,
    words: Annotated[list[str], typer.Argument(metavar="WORD")],
    date: DateOption,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The theme's name, as players see it.")
    ],
    modes: ModesOption = None,
    rebuild: Annotated[
        bool,
        typer.Option("--rebuild", help="Give the date's queued boards new letters for it too."),
    ] = False,
) -> None:
    """Plan a theme for a date. "generate" then builds its missing boards around it."""
    desk = open_desk(options, to_write=True)
    day = read_date(date)
    theme = Theme.typed(title, words)
    change = planning.theme_for_day(desk, day, theme, modes or (), rebuild=rebuild)
    planning.apply(desk, change)
    # The command line has no Undo, so say what each board was.
    were = [
        f"{review.id} was {listing.typed_form(review)}. {review.theme or ''}".strip()
        for review in change.boards_before
    ]
    rebuilt = map(json_output.rebuilt_report, change.boards_after)
    emit(
        options.as_json,
        [*json_output.plans_report(desk, day), *rebuilt],
        [change.summary, *change.notes, *were],
    )


def clear(options: Shared, date: DateOption, modes: ModesOption = None) -> None:
    """Take a planned theme off a date."""
    desk = open_desk(options)
    day = read_date(date)
    outcome = planning.apply(desk, planning.without_theme(desk, day, modes or ()))
    emit(options.as_json, json_output.plans_report(desk, day), [outcome])


def list_(options: Shared) -> None:
    """List the planned themes."""
    desk = open_desk(options)
    plans = sorted(desk.plans.themes.items())
    lines = columns([[full_day(date), mode, str(theme)] for (date, mode), theme in plans])
    emit(options.as_json, json_output.plans_report(desk), lines or ["No theme is planned."])
    for damage in desk.plans.damaged:
        warn(damage.message)
