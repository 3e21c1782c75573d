"""The options that every command takes, before or after its name."""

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


def shared(
    context: typer.Context, workspace: Path | None, editor: str | None, as_json: bool
) -> Shared:
    earlier = context.obj or Shared()
    return Shared(
        workspace or earlier.workspace, editor or earlier.editor, as_json or earlier.as_json
    )
