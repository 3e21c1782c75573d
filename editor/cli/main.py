"""The `handcap` command: routes to a command or the window, and turns errors into sentences."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from editor import __version__
from editor.cli import queue_commands, review_commands
from editor.cli.options import (
    EditorOption,
    JsonOption,
    Shared,
    WorkspaceOption,
    with_shared_options,
)
from editor.cli.output import emit, emit_error
from editor.crash_log import log_unexpected
from editor.errors import HandcapError

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
for _command in (
    queue_commands.init,
    queue_commands.generate,
    queue_commands.add,
    queue_commands.queue,
    review_commands.show,
    review_commands.solve,
    review_commands.word,
    review_commands.move,
    review_commands.approve,
    review_commands.reject,
):
    app.command()(with_shared_options(_command))


@app.callback(invoke_without_command=True)
def handcap(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    workspace: WorkspaceOption = None,
    editor: EditorOption = None,
    as_json: JsonOption = False,
) -> None:
    """The review desk for daily word puzzles. With no command, it opens the window."""
    context.obj = Shared(workspace, editor, as_json)
    if version:
        emit(as_json, {"version": __version__}, [f"handcap {__version__}"])
        raise typer.Exit
    if context.invoked_subcommand is None:
        from editor.ui.launch import launch

        raise typer.Exit(launch(workspace, editor))


def run(arguments: Sequence[str]) -> int:
    as_json = "--json" in arguments
    try:
        return int(app(list(arguments), prog_name="handcap", standalone_mode=False) or 0)
    except HandcapError as error:
        emit_error(as_json, error.code, error.message)
        return error.exit_code
    except (typer.Abort, KeyboardInterrupt):
        emit_error(as_json, "interrupted", "Stopped. What was finished is kept.")
        return 130
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        # Known by its method: typer has moved this class between releases.
        if describe := getattr(error, "format_message", None):
            emit_error(as_json, "usage", f'{describe()} See "handcap --help".')
            return 2
        emit_error(as_json, "unexpected", log_unexpected(error))
        return 1


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
