"""The filters that Handcap adds to Jinja's, or puts in their place."""

import datetime as dt
import string
from collections.abc import Callable
from functools import partial

from jinja2.filters import do_indent

from editor.exchange.game_format import patterns
from editor.exchange.templates.escaping import Escaping
from editor.games.published import JsonObject
from editor.messages.errors import BadInput


def filters_for(escaping: Escaping) -> dict[str, Callable[..., object]]:
    """A filter that gives ordinary text needs no `escaping`: its result is escaped as any value."""
    return {
        "tojson": escaping.to_json,
        "safe": escaping.safe,
        "trim": partial(_trim, escaping),
        "indent": partial(_indent, escaping),
        "day_text": _day_text,
    }


def _day_text(puzzle: JsonObject, pattern: str, time_zone: str | None = None) -> str:
    """Fills in one of a format's patterns for a puzzle, such as "{weekday}, {day_ordinal}"."""
    date = dt.date.fromisoformat(puzzle["date"])
    first_day = date - dt.timedelta(puzzle["number"] - 1)
    try:
        patterns.require_known(pattern)
    except BadInput as error:
        raise ValueError(error.message) from error
    return patterns.fill(pattern, patterns.GameDay(date, puzzle["mode"], first_day, time_zone))


def _text(value: object) -> str:
    """Unlike `str`, this keeps what Jinja has already escaped as HTML marked as that."""
    return value if isinstance(value, str) else str(value)


def _trim(escaping: Escaping, value: object, chars: str | None = None) -> str:
    """Jinja's `trim`, which also knows the stand-ins in what a macro or a block made."""
    text = _text(value)
    if chars is None:
        text, chars = text.strip(), string.whitespace
    return text.strip(chars + escaping.as_code(chars))


def _indent(
    escaping: Escaping,
    value: object,
    width: int | str = 4,
    first: bool = False,
    blank: bool = False,
) -> str:
    """Jinja's `indent`. In code, it indents the template's lines and leaves those of values."""
    text = _text(value)
    newline = escaping.as_code("\n")
    if newline == "\n" or escaping.as_text(text) == text:
        return do_indent(text, width, first, blank)
    margin = escaping.as_code(width) if isinstance(width, str) else " " * width
    head, *rest = text.split(newline)
    lines = [margin + line if line or blank else line for line in rest]
    return newline.join([margin + head if first else head, *lines])
