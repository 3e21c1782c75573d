"""Where the `handcap` command starts."""

import multiprocessing
import sys

from editor.cli.main import run


def main() -> None:
    multiprocessing.freeze_support()  # In a frozen program, the generator's workers start here too.
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show a character must not stop a command.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
