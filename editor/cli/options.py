"""The options that every command takes, before or after its name."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from editor.desk.desk import Desk
from editor.store.workspace import find_workspace

_SHARED = "Options for every command"
WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace", metavar="DIR", help="The workspace to use.", rich_help_panel=_SHARED
    ),
]
EditorOption = Annotated[
    str | None,
    typer.Option(
        "--editor", metavar="NAME", help="Your name, for the records.", rich_help_panel=_SHARED
    ),
]
JsonOption = Annotated[
    bool,
    typer.Option("--json", help="Print one JSON value and nothing else.", rich_help_panel=_SHARED),
]


@dataclass
class Shared:
    workspace: Path | None = None
    editor: str | None = None
    as_json: bool = False

    def open_desk(self, *, to_write: bool = False) -> Desk:
        workspace = find_workspace(self.workspace)
        if to_write and not workspace.exists:
            workspace.initialise()
        return Desk(workspace, self.editor)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives typer the command's own parameters and the shared ones, which arrive as `options`."""

    def run(
        context: typer.Context,
        workspace: WorkspaceOption = None,
        editor: EditorOption = None,
        as_json: JsonOption = False,
        **own: object,
    ) -> None:
        earlier: Shared = context.obj
        command(
            Shared(
                workspace or earlier.workspace, editor or earlier.editor, as_json or earlier.as_json
            ),
            **own,
        )

    own = list(inspect.signature(command).parameters.values())[1:]
    context, *shared, _ = inspect.signature(run).parameters.values()
    parameters = [context, *own, *shared]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run
