"""Reads what docs/commands.md promises: each command's flags, and the keys of its JSON."""

import re
from typing import NamedTuple

from tests.support import CHECKOUT

PAGE = (CHECKOUT / "docs" / "commands.md").read_text("utf-8")
_ROW = re.compile(r"^\| (`.*?) \| .* \| (.*?) \|$", re.MULTILINE)
# Such as: CHECK is `{code, level, message}`.
_NAMED_SHAPES = dict(re.findall(r"\b([A-Z]{4,}) is\s+`(\{.*?\})`", PAGE))


class Usage(NamedTuple):
    """One way to call a command, such as `approve --clean`."""

    text: str
    command: str
    flags: frozenset[str]
    shape: str  # of its JSON, such as "{ids, unfilled: [{date, mode}]}"


def usages():
    tables = PAGE[: PAGE.index("## Options for every command")]
    found = []
    for calls, output in _ROW.findall(tables):
        for text in re.findall(r"`([a-z-][^`]*)`", calls):
            command = re.match(r"--version|[a-z-]+(?: [a-z][a-z-]*\b)?", text)[0]
            flags = frozenset(re.findall(r"--[a-z-]+", calls)) - {command}
            found.append(Usage(text, command, flags, _shape(output, found)))
    return found


def _shape(cell, earlier):
    if other := re.match(r"As `([a-z]+)`", cell):
        return next(usage.shape for usage in earlier if usage.command == other[1])
    if cell.startswith("The same"):
        return earlier[-1].shape
    return re.match(r"`[^`]+`|[A-Z]{4,}", cell)[0].strip("`")


def missing_keys(shape, value, place=""):
    """The keys that a shape promises and a JSON value lacks, at any depth."""
    if shape.startswith("["):
        assert isinstance(value, list), f"{place} is no list"
        return [key for item in value for key in missing_keys(shape[1:-1], item, f"{place}[]")]
    name, _, more_keys = shape.partition(" + ")
    if name in _NAMED_SHAPES:
        shape = _NAMED_SHAPES[name]
        if more_keys:
            shape = f"{shape[:-1]}, {more_keys}}}"
    if not shape.startswith("{"):
        return []
    missing = []
    for key, inner in re.findall(r"(\w+)(?:: (\[.*?\]))?", shape):
        if key not in value:
            missing.append(f"{place}.{key}")
        elif inner:
            missing += missing_keys(inner, value[key], f"{place}.{key}")
    return missing
