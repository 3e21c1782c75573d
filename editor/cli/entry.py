"""Where `handcap` starts. Opening the window skips the command parser, which is slow to load."""

import gc
import os
import sys
from pathlib import Path


def _window_options(arguments: list[str]) -> dict[str, str] | None:
    """The options, if the arguments plainly ask for the window and nothing else."""
    options = dict(zip(arguments[::2], arguments[1::2], strict=False))
    is_plain = 2 * len(options) == len(arguments) and options.keys() <= {"--workspace", "--editor"}
    return options if is_plain else None


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    # Handcap uses none, and pydantic would search every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    options = _window_options(sys.argv[1:])
    if options is None:
        from editor.cli.main import run

        sys.exit(run(sys.argv[1:]))
    gc.disable()  # The window collects on a timer of its own, and loading makes no garbage.
    from editor.cli.output import reporting_failures
    from editor.ui.launch import launch

    folder = Path(options["--workspace"]) if "--workspace" in options else None
    sys.exit(reporting_failures(lambda: launch(folder, options.get("--editor")), as_json=False))
