"""What the commands print, for programs and for people."""

import contextlib
import sys
from collections.abc import Iterable, Iterator

import orjson

from editor.games.protocol import Progress
from editor.games.shipped import Payload
from editor.phrases import printable
from editor.store.reading import storable


def emit(as_json: bool, value: object, lines: Iterable[str]) -> None:
    if as_json:
        # As bytes: JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(orjson.dumps(value) + b"\n")
    else:
        sys.stdout.writelines(printable(line) + "\n" for line in lines)
    sys.stdout.flush()


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def emit_error(as_json: bool, code: str, message: str) -> None:
    warn(message)
    emit(as_json, {"error": {"code": code, "message": storable(message)}}, [])


def agrees(as_json: bool, lines: Iterable[str]) -> bool:
    """A person at a terminal is shown the change and asked. A program is taken at its word."""
    if as_json or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    emit(False, None, lines)
    with contextlib.suppress(EOFError):
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    return False


def check_lines(report: Payload) -> list[str]:
    return [f"{check['level']} {check['code']}: {check['message']}" for check in report["checks"]]


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, and only where that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda title, done, total: None
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda title, done, total: bar.update(
            task, description=title, completed=done, total=total or None
        )
