"""The options that every command takes, before or after its name."""

import datetime as dt
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.output import warn
from editor.desk.core.checks import unreadable_record
from editor.desk.core.desk import Desk
from editor.exchange.dates import DateOrder, read_date
from editor.exchange.word_lists.reader import read_words
from editor.exchange.word_lists.word_file import WordFile
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.store.settings import start_workspace
from editor.store.workspace import find_workspace
from editor.system.file_names import expand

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
IdArgument = Annotated[str, typer.Argument(metavar="ID", help='As "handcap queue" lists it.')]
DateOption = Annotated[str, typer.Option("--date", metavar="D")]
ModeOption = Annotated[str, typer.Option("--mode", metavar="M")]
FallbackModeOption = Annotated[
    str | None, typer.Option("--mode", metavar="M", help="The mode of boards that name none.")
]
FromOption = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The first date; today by default.")
]
WordsArgument = Annotated[list[str] | None, typer.Argument(metavar="WORD")]
WordFileOption = Annotated[
    Path | None, typer.Option("--file", metavar="F", help="A word list: text, a sheet or JSON.")
]
DateOrderOption = Annotated[
    DateOrder | None,
    typer.Option("--date-order", case_sensitive=False, help="How to read 04/01/2027."),
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
]


def date_or_none(text: str | None) -> dt.date | None:
    return None if text is None else read_date(text)


def words_given(words: list[str] | None, file: Path | None) -> list[str]:
    if not words and file is None:
        raise BadInput("usage", "Name some words, or a file of them with --file.")
    found = read_words(file) if file else WordFile()
    if found.remarks:
        warn("\n".join([f"{file} holds {counted(len(found.words), 'word')}.", *found.remarks]))
    return [*(words or ()), *found.words]


@dataclass
class Shared:
    workspace: Path | None = None
    editor: str | None = None
    as_json: bool = False

    def open_desk(self, *, to_write: bool = False) -> Desk:
        workspace = find_workspace(self.workspace)
        if to_write and not workspace.exists:
            start_workspace(workspace)
        desk = Desk(workspace, self.editor)
        for check in unreadable_record(desk.damaged):
            warn(check.message)
        return desk


def _with_paths_expanded(value: object) -> object:
    """A parameter's value, with ~ and wildcards expanded if it is a path or a list of them."""
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [path for item in value for path in expand(item)]
    if not isinstance(value, Path):
        return value
    path, *others = expand(value)
    if others:
        raise BadInput("usage", f"{value} matches {len(others) + 1} names. Name just one.")
    return path


def with_shared_options(command: Callable[..., None] | None) -> Callable[..., None]:
    """Gives typer the command's own parameters and the shared ones, which arrive as `options`.

    With no command, it takes the shared ones for a group of commands.
    """

    def run(
        context: typer.Context,
        workspace: WorkspaceOption = None,
        editor: EditorOption = None,
        as_json: JsonOption = False,
        **own: object,
    ) -> None:
        earlier: Shared = context.obj
        context.obj = Shared(
            workspace or earlier.workspace, editor or earlier.editor, as_json or earlier.as_json
        )
        if command and not context.invoked_subcommand:
            command(context.obj, **{name: _with_paths_expanded(own[name]) for name in own})

    own = list(inspect.signature(command).parameters.values())[1:] if command else []
    context, *shared, _ = inspect.signature(run).parameters.values()
    parameters = [context, *own, *shared]
    run.__doc__ = command.__doc__ if command else None
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run
