"""The [ladder] table of handcap.toml."""

import datetime as dt
import re
from collections.abc import Callable
from typing import NamedTuple

from editor.errors import BadInput, did_you_mean
from editor.games.ladder.graph import read_word
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.phrases import quoted

_SMALLEST, _LARGEST = 100, 10_000
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?")


class LadderSettings(NamedTuple):
    target: str = "feet"
    opens_at: str = "08:00"  # UTC
    dictionary_size: int = 2586


def settings_of(context: Context) -> LadderSettings:
    return LadderSettings(**context.settings.get("ladder", {}))


def read_settings(table: JsonObject) -> JsonObject:
    readers: dict[str, Callable[[object], object]] = {
        "target": lambda value: read_word(value, "target", "bad_settings"),
        "opens_at": _read_time,
        "dictionary_size": _read_size,
    }
    for key in table:
        if key not in readers:
            hint = did_you_mean(key, readers) or f" Its settings are {', '.join(readers)}."
            raise BadInput("bad_settings", f"{quoted(key)} is not a setting of the ladder.{hint}")
    return {key: readers[key](value) for key, value in table.items()}


def _read_time(value: object) -> str:
    match = _TIME.fullmatch(str(value).strip()) if isinstance(value, str | dt.time) else None
    if match is None:
        wanted = 'hours and minutes in UTC, such as "08:00"'
        raise BadInput("bad_settings", f"opens_at must be {wanted}, not {quoted(value)}.")
    return f"{int(match[1]):02}:{match[2]}"


def _read_size(value: object) -> int:
    if type(value) is not int or not _SMALLEST <= value <= _LARGEST:
        wanted = f"a whole number from {_SMALLEST} to {_LARGEST}"
        raise BadInput("bad_settings", f"dictionary_size must be {wanted}, not {quoted(value)}.")
    return value
