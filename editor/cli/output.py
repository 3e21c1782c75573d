"""What the commands print, for programs and for people, failures included."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import orjson
import typer

from editor.messages.errors import HandcapError
from editor.messages.phrases import printable, valid_unicode
from editor.system.crash_log import log_unexpected


def emit(as_json: bool, value: object, lines: Iterable[str]) -> None:
    """Prints a command's result: `value` for a program, or else `lines` for a person."""
    if as_json:
        # As bytes: JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(orjson.dumps(value) + b"\n")
    else:
        sys.stdout.writelines(printable(line) + "\n" for line in lines)
    sys.stdout.flush()


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def exit_if_any(*faults: str) -> None:
    """Ends the command with exit code 1 if any of these messages is not empty, and prints them."""
    if any(faults):
        warn("\n".join(filter(None, faults)))
        raise typer.Exit(1)


def emit_error(as_json: bool, code: str, message: str) -> None:
    warn(message)
    emit(as_json, {"error": {"code": code, "message": valid_unicode(message)}}, [])


def is_at_a_terminal(as_json: bool) -> bool:
    """Whether a person is there to be asked."""
    return bool(not as_json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def agrees(as_json: bool, lines: Iterable[str]) -> bool:
    """Whether to go ahead.

    A person at a terminal is shown the change and asked; a program is not.
    """
    if not is_at_a_terminal(as_json):
        return True
    emit(False, None, lines)
    with contextlib.suppress(EOFError):
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    return False


def check_lines(report: Mapping[str, Any]) -> list[str]:
    return [f"{check['level']} {check['code']}: {check['message']}" for check in report["checks"]]


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a callback that draws a progress bar on standard error, if that is a terminal."""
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


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "?", ")")) else f"{text}."


def reporting_failures(command: Callable[[], int], as_json: bool) -> int:
    """Runs the command and returns its exit code. Any failure is printed as a sentence."""
    try:
        return command()
    except HandcapError as error:
        emit_error(as_json, error.code, error.message)
        return error.exit_code
    except KeyboardInterrupt:
        emit_error(as_json, "interrupted", "Stopped. What was finished is kept.")
        return 130
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        # A usage error. Its class is private to typer, so it is known by this method.
        if describe := getattr(error, "format_message", None):
            emit_error(as_json, "usage", f'{_as_sentence(describe())} See "handcap --help".')
            return 2
        emit_error(as_json, "unexpected", log_unexpected(error))
        return 1
