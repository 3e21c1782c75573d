"""Turns whatever stops a command into a sentence and an exit code."""

import os
import sys
from collections.abc import Callable

from editor import cache
from editor.cli.output import emit_error, warn
from editor.crash_log import log_unexpected
from editor.errors import HandcapError


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "?", ")")) else f"{text}."


def reporting_failures(command: Callable[[], int], as_json: bool) -> int:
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
        # Known by its method: typer has moved this class between releases.
        if describe := getattr(error, "format_message", None):
            emit_error(as_json, "usage", f'{_as_sentence(describe())} See "handcap --help".')
            return 2
        emit_error(as_json, "unexpected", log_unexpected(error))
        return 1
    finally:
        if damage := cache.take_damage_report():
            warn(damage)
