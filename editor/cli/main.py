"""Reads the arguments of `handcap`, and runs one command or opens the window."""

import builtins
import keyword
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from editor import __version__
from editor.cli.output import emit, reporting_failures
from editor.cli.shared_options import (
    EditorOption,
    JsonOption,
    Shared,
    VerboseOption,
    WorkspaceOption,
    with_shared_options,
)
from editor.cli.table import COMMANDS, SECTIONS
from editor.messages.errors import BadInput, did_you_mean
from editor.messages.phrases import quoted
from editor.system import verbose as verbose_log


def _new_app(**settings: Any) -> typer.Typer:
    # Help is plain text, since typer's boxes take longer to load than all the rest.
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )


def _function_for(name: str, module: ModuleType) -> Callable[..., None]:
    function_name = name.replace("-", "_")
    if keyword.iskeyword(name) or hasattr(builtins, name):
        function_name += "_"
    function: Callable[..., None] = getattr(module, function_name)
    return function


def load_command(name: str) -> typer.Typer:
    """Imports one command of the table, with its subcommands if it has any."""
    command = COMMANDS[name]
    module = import_module(f"editor.cli.{command.module}")
    if not command.subcommands:
        single = _new_app()
        single.command(name)(with_shared_options(_function_for(name, module)))
        return single
    group = _new_app(name=name, help=command.summary)
    alone = _function_for(name, module) if command.runs_alone else None
    group.callback(invoke_without_command=command.runs_alone)(with_shared_options(alone))
    for subcommand in command.subcommands:
        group.command(subcommand)(with_shared_options(_function_for(subcommand, module)))
    return group


class _LazyCommands(TyperGroup):
    """Finds commands in the table, and imports one only when it is asked for.

    Typer keeps the types of these methods' parameters private, so they are `Any` here.
    """

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            hint = did_you_mean(cmd_name, COMMANDS)
            message = f'There is no command {quoted(cmd_name)}.{hint} See "handcap --help".'
            raise BadInput("usage", message)
        return typer.main.get_command(load_command(cmd_name))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), command.summary) for name, command in commands.items()]
                )


app = _new_app(cls=_LazyCommands)


def _print_version(as_json: bool) -> None:
    emit(as_json, {"version": __version__}, [f"handcap {__version__}"])


@app.callback(invoke_without_command=True)
def handcap(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    workspace: WorkspaceOption = None,
    editor: EditorOption = None,
    as_json: JsonOption = False,
    verbose: VerboseOption = False,
) -> None:
    """The review desk for daily word puzzles. With no command, it opens the window.

    For a command's own options, run "handcap COMMAND --help".
    """
    context.obj = Shared(workspace, editor, as_json, verbose)
    if version:
        _print_version(as_json)
        raise typer.Exit
    if context.invoked_subcommand is None:
        from editor.ui.launch import launch

        with verbose_log.shown_if(verbose):
            raise typer.Exit(launch(workspace, editor))


def run(arguments: Sequence[str]) -> int:
    """Runs `handcap` with these arguments, prints any failure, and returns the exit code."""

    def command() -> int:
        # To parse any option at all, typer loads pydantic, which would double the time of this.
        if list(arguments) == ["--version"]:
            _print_version(as_json=False)
            return 0
        try:
            return int(app(list(arguments), prog_name="handcap", standalone_mode=False) or 0)
        except typer.Abort:
            raise KeyboardInterrupt from None

    return reporting_failures(command, "--json" in arguments)
