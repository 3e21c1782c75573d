"""The options that every command takes, before or after its name."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from editor.messages.errors import BadInput
from editor.system import verbose as verbose_log
from editor.system.file_names import expand

WorkspaceOption = Annotated[
    Path | None, typer.Option("--workspace", metavar="DIR", help="The workspace to use.")
]
EditorOption = Annotated[
    str | None, typer.Option("--editor", metavar="NAME", help="Your name, to sign what you do.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
VerboseOption = Annotated[
    bool, typer.Option("--verbose", help="Also say what is read, chosen and written.")
]


class Shared(NamedTuple):
    """The values of those options. Each command's function takes this first."""

    workspace: Path | None = None
    editor: str | None = None
    as_json: bool = False
    verbose: bool = False


def _with_paths_expanded(value: object) -> object:
    """A parameter's value, with ~ and wildcards expanded if it is a path or a list of them."""
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [path for item in value for path in expand(item)]
    if not isinstance(value, Path):
        return value
    matches = expand(value)
    if len(matches) > 1:
        raise BadInput("usage", f"{value} matches {len(matches)} names. Name just one.")
    return matches[0]


def with_shared_options(command: Callable[..., None] | None) -> Callable[..., None]:
    """Wraps a command's function so that it takes the shared options as well as its own.

    Typer reads a command's options from its function's signature. So the wrapper is given a
    signature with both sets, and hands the shared ones to the command as one `Shared`. An option
    that comes after the command's name wins over the same option before it.

    With None, the wrapper only collects the shared options, for a group such as `house`.
    """

    def wrapper(
        context: typer.Context,
        workspace: WorkspaceOption = None,
        editor: EditorOption = None,
        as_json: JsonOption = False,
        verbose: VerboseOption = False,
        **own_values: object,
    ) -> None:
        earlier: Shared = context.obj
        options = context.obj = Shared(
            workspace or earlier.workspace,
            editor or earlier.editor,
            as_json or earlier.as_json,
            verbose or earlier.verbose,
        )
        if command and not context.invoked_subcommand:
            values = {name: _with_paths_expanded(value) for name, value in own_values.items()}
            with verbose_log.shown_if(options.verbose):
                command(options, **values)

    own_parameters = list(inspect.signature(command).parameters.values())[1:] if command else []
    context_parameter, *shared_parameters, _ = inspect.signature(wrapper).parameters.values()
    parameters = [context_parameter, *own_parameters, *shared_parameters]
    wrapper.__doc__ = command.__doc__ if command else None
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return wrapper
