"""Where the `handcap` command and `handcap-window` start."""

import contextlib
import errno
import gc
import io
import sys
from typing import TYPE_CHECKING

from editor.cli.main import run
from editor.ui.launch import show_failure

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _WindowsPipe(io.FileIO):
    """Windows calls a write to a closed pipe an invalid argument. This raises what others do."""

    def write(self, content: "ReadableBuffer", /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, "Broken pipe") from error
            raise


def _collect_garbage_less_often() -> None:
    # Importing modules and reading an archive make many objects and hardly any garbage. At Python's
    # usual threshold of 700 new objects, looking for it takes a fifth of a command's time.
    gc.set_threshold(100_000)


def main() -> None:
    _collect_garbage_less_often()
    if sys.platform == "win32" and sys.stdout and not sys.stdout.isatty():
        pipe = _WindowsPipe(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(pipe), sys.stdout.encoding)
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show a character must not stop a command.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def window() -> None:
    """Does what `handcap` does with no terminal to print to, so a failure is shown in a dialog."""
    _collect_garbage_less_often()
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8")
    complaints = io.StringIO()
    with contextlib.redirect_stdout(sys.stdout or printed), contextlib.redirect_stderr(complaints):
        exit_code = run(sys.argv[1:])
    if sys.stderr:
        sys.stderr.write(complaints.getvalue())
    if exit_code and complaints.getvalue():
        show_failure(complaints.getvalue().strip())
    sys.exit(exit_code)
