"""The `handcap` command: routes to a command or the window."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from editor import __version__
from editor.cli import (
    bridge_commands,
    conflict_commands,
    desktop_commands,
    format_commands,
    kids_commands,
    qa_commands,
    queue_commands,
    review_commands,
    schedule_commands,
    theme_commands,
    word_commands,
)
from editor.cli.options import (
    EditorOption,
    JsonOption,
    Shared,
    WorkspaceOption,
    with_shared_options,
)
from editor.cli.output import emit, reporting_failures
from editor.ui.launch import launch

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
_PANELS: dict[str, Sequence[Callable[..., None]]] = {
    "The queue": (
        *(queue_commands.init, queue_commands.generate, queue_commands.add),
        *(queue_commands.import_, queue_commands.queue),
    ),
    "Review": (
        *(review_commands.show, review_commands.solve, review_commands.move),
        *(review_commands.repair, review_commands.retype),
        *(review_commands.approve, review_commands.reject),
    ),
    "The schedule": (
        *(schedule_commands.calendar, schedule_commands.reopen, schedule_commands.publish),
        schedule_commands.compare,
    ),
    "QA": (
        *(qa_commands.why, qa_commands.verify, qa_commands.amend),
        *(qa_commands.history, qa_commands.adopt, qa_commands.testcases),
    ),
    "Words": (
        word_commands.word,
        word_commands.style,
        bridge_commands.similarity,
        bridge_commands.serve_scores,
    ),
    "This computer": (desktop_commands.add_to_menu,),
}
_GROUPS: dict[str, tuple[str, Sequence[Callable[..., None]]]] = {
    "kids": ("The producer's word sheet.", (kids_commands.export, kids_commands.import_)),
    "theme": (
        "Themes for dates that have no board yet.",
        (theme_commands.set_, theme_commands.clear, theme_commands.list_),
    ),
    "lexicon": ("Start a new lexicon version.", (word_commands.add, word_commands.remove)),
    "house": (
        "The team's rulings, marks, grades, names and definitions.",
        (word_commands.set_, word_commands.clear, word_commands.list_),
    ),
    "format": ("The shape of the files that your own game loads.", (format_commands.learn,)),
    "conflicts": ("What two copies of the workspace disagree on.", (conflict_commands.resolve,)),
}
_GROUP_PANELS = {"format": "The schedule", "conflicts": "The queue"}
_BARE_GROUPS = {"conflicts": conflict_commands.conflicts}  # what runs with no subcommand


def _add_commands(
    parent: typer.Typer, commands: Sequence[Callable[..., None]], panel: str | None = None
) -> None:
    for command in commands:
        name = command.__name__.rstrip("_").replace("_", "-")
        parent.command(name, rich_help_panel=panel)(with_shared_options(command))


for _panel, _commands in _PANELS.items():
    _add_commands(app, _commands, _panel)
for _name, (_purpose, _commands) in _GROUPS.items():
    _group = typer.Typer(help=_purpose)
    _bare = _BARE_GROUPS.get(_name)
    _group.callback(invoke_without_command=bool(_bare))(with_shared_options(_bare))
    _add_commands(_group, _commands)
    app.add_typer(_group, name=_name, rich_help_panel=_GROUP_PANELS.get(_name, "Words"))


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
        raise typer.Exit(launch(workspace, editor))


def run(arguments: Sequence[str]) -> int:
    def command() -> int:
        try:
            return int(app(list(arguments), prog_name="handcap", standalone_mode=False) or 0)
        except typer.Abort:
            raise KeyboardInterrupt from None

    return reporting_failures(command, "--json" in arguments)
