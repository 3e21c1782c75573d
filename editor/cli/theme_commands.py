"""Commands that plan themes for dates that have no board yet."""

from typing import Annotated

import typer

from editor.cli.options import DateOption, Shared
from editor.cli.output import emit, warn
from editor.desk import json_output
from editor.desk.schedule import planning
from editor.exchange.dates import read_date
from editor.games.themes import Theme
from editor.messages.phrases import columns, full_day

ModesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--mode", metavar="M", help="A mode; may be repeated. By default, each that fits."
    ),
]


def set_(
    options: Shared,
    words: Annotated[list[str], typer.Argument(metavar="WORD")],
    date: DateOption,
    title: Annotated[str, typer.Option(metavar="TEXT")],
    modes: ModesOption = None,
) -> None:
    """Put a theme on a date's empty slots. "generate" builds their boards around it."""
    desk, day = options.open_desk(to_write=True), read_date(date)
    lines = planning.plan_theme(desk, day, Theme.typed(title, words), modes or ())
    emit(options.as_json, json_output.plans_report(desk, day), lines)


def clear(options: Shared, date: DateOption, modes: ModesOption = None) -> None:
    """Take a planned theme off a date."""
    desk, day = options.open_desk(), read_date(date)
    done = planning.clear_theme(desk, day, modes or ())
    emit(options.as_json, json_output.plans_report(desk, day), [done])


def list_(options: Shared) -> None:
    """List the planned themes."""
    desk = options.open_desk()
    plans = sorted(desk.plans.themes.items())
    lines = columns([[full_day(date), mode, str(theme)] for (date, mode), theme in plans])
    emit(options.as_json, json_output.plans_report(desk), lines or ["No theme is planned."])
    for damage in desk.plans.damaged:
        warn(damage.message)
