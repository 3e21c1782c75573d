"""Commands about this computer, which touch no workspace."""

from typing import Annotated

import typer

from editor.cli.output import emit
from editor.cli.shared_options import Shared
from editor.messages.phrases import valid_unicode
from editor.store import files
from editor.system import menu_entry


def add_to_menu(
    options: Shared,
    remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False,
) -> None:
    """Put Handcap in Linux's applications menu."""
    file = menu_entry.entry_file()
    if remove:
        files.remove(file)
        outcome = "Handcap is no longer in the applications menu."
    else:
        text = menu_entry.entry_text(menu_entry.window_program())
        files.replace(file, text.encode(errors="surrogateescape"), file.parent)
        outcome = "Handcap is in the applications menu."
    emit(options.as_json, {"file": valid_unicode(str(file)), "in_menu": not remove}, [outcome])
