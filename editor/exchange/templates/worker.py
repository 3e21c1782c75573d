"""Makes a template's files one by one, and words what goes wrong. It runs in the worker process."""

import gc
import json
import re
import textwrap
import traceback
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from jinja2 import Template, TemplateError, TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError

from editor.exchange.reading import parse_json
from editor.exchange.templates import limits
from editor.exchange.templates.escaping import Escaping, escaping_for
from editor.exchange.templates.sandbox import compile_template
from editor.games.published import JsonObject
from editor.messages.errors import BadInput

# What Jinja calls a template that came from no file, in a traceback.
_TEMPLATE_FILE = "<template>"
_STRING_OR_NON_NUMBER = re.compile(r'"(?:[^"\\]++|\\.)*+"|(NaN|-?Infinity)')
_LONGEST_CAUSE = 300

# The template's line, the cause, and whether to give up on the remaining files. It is a plain
# tuple, so that the process that receives it need not import this module.
_Fault = tuple[int | None, str, bool]


class _TooLarge(Exception):
    """The argument is the cause, as a sentence."""


class _Compiled(NamedTuple):
    template: Template
    escaping: Escaping


def load(puzzles_json: bytes) -> list[JsonObject]:
    """Reads the puzzles, and spares the garbage collector from ever looking through them."""
    gc.disable()
    puzzles: list[JsonObject] = json.loads(puzzles_json)
    gc.freeze()
    gc.enable()
    return puzzles


def make_files(
    source: str, puzzles: list[JsonObject], outputs: Iterable[tuple[str, int | None]]
) -> Iterator[bytes | _Fault]:
    by_suffix: dict[str, _Compiled] = {}
    bytes_made = 0
    for file, index in outputs:
        suffix = PurePosixPath(file).suffix.lower()
        names: JsonObject = {"puzzles": puzzles}
        if index is not None:
            names["puzzle"] = puzzles[index]
        try:
            if suffix not in by_suffix:
                escaping = escaping_for(suffix)
                by_suffix[suffix] = _Compiled(compile_template(source, escaping), escaping)
            content = _content(by_suffix[suffix], names)
            bytes_made += len(content)
            if bytes_made > limits.MOST_BYTES_IN_ALL:
                raise _TooLarge(limits.ALL_TOO_LARGE)
            if suffix == ".json":
                _check_json(content.decode())
        except Exception as error:  # A template can raise anything that Python can.
            is_past_a_limit = isinstance(error, _TooLarge | MemoryError | RecursionError)
            ends_all = is_past_a_limit or suffix not in by_suffix
            yield _line_of(error), _cause_of(error, file), ends_all
            if ends_all:
                return
        else:
            yield content


def _content(compiled: _Compiled, names: JsonObject) -> bytes:
    pieces = []
    length = 0
    for piece in compiled.template.generate(names):
        length += len(piece)
        if length > limits.MOST_BYTES_IN_A_FILE:
            raise _TooLarge(limits.FILE_TOO_LARGE)
        pieces.append(piece)
    content = compiled.escaping.finish("".join(pieces)).encode()
    if len(content) > limits.MOST_BYTES_IN_A_FILE:
        raise _TooLarge(limits.FILE_TOO_LARGE)
    return content


def _check_json(text: str) -> None:
    parse_json(text)
    # Python reads these two, but no browser does.
    if "NaN" not in text and "Infinity" not in text:
        return
    for match in _STRING_OR_NON_NUMBER.finditer(text):
        if match[1]:
            line = text.count("\n", 0, match.start()) + 1
            column = match.start() - text.rfind("\n", 0, match.start())
            place = f"line {line}, column {column}"
            raise BadInput("bad_json", f"It is not valid JSON at {place}: JSON has no {match[1]}.")


def _line_of(error: Exception) -> int | None:
    if isinstance(error, TemplateSyntaxError):
        return error.lineno
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        # Jinja marks the frames whose line is the template's, and not that of its compiled code.
        if frame.f_code.co_filename == _TEMPLATE_FILE and "__jinja_exception__" in frame.f_globals
    ]
    return lines[-1] if lines else None


def _cause_of(error: Exception, file: str) -> str:
    match error:
        case _TooLarge():
            return str(error)
        case MemoryError():
            return limits.TOO_MUCH_MEMORY
        case RecursionError() | SyntaxError():  # Python itself refuses over 20 nested loops.
            return limits.TOO_DEEP
        case TemplateSyntaxError():
            return f"{_sentence(error)} Correct the template."
        case BadInput():
            cause = _sentence(error)
        case UnicodeEncodeError():
            cause = "It holds a character that cannot be written as UTF-8."
        case UndefinedError() if "dict object" in str(error):
            cause = _sentence(error).replace("'dict object' has no attribute", "There is no key")
            cause += " If only some puzzles have it, use {% if %} or |default."
        case SecurityError():
            cause = f"A template may only read the puzzles. {_sentence(error)}"
        case _:
            cause = _sentence(error)
    return f"It cannot make {file}. {cause} Correct the template."


def _sentence(error: Exception) -> str:
    """The error's own words, which may quote a value of any length."""
    words = (error.message if isinstance(error, TemplateError) else None) or str(error)
    words = words[: 2 * _LONGEST_CAUSE].encode(errors="replace").decode()
    words = textwrap.shorten(words, _LONGEST_CAUSE, placeholder="…") or type(error).__name__
    return f"{words[0].upper()}{words[1:].removesuffix('.')}."
