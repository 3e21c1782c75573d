"""Reads a file's bytes within a limit, and turns them into text or JSON."""

import codecs
import json
import os
import re
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from editor.games.models import tidy_key
from editor.messages.errors import BadInput
from editor.system.file_names import is_there, placeholder_of

MEGABYTE = 1_000_000
_DEEPEST = 20
# Tried in order, after any BOM. Latin-1 fits all bytes, so the decoder never goes on to guess, or
# to obey a charset that the text declares. What only Latin-1 fits is refused.
_ENCODINGS = ("utf-8", "windows-1252", "latin-1")
# The decoder takes an empty result for a failure, and logs it.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
OTHER_ENCODING = "or its encoding is one that Handcap cannot read, such as UTF-16 with no BOM"
UNMERGED = "conflict_markers"
_CONFLICT_MARKER = re.compile(r"^(<{7}|={7}|>{7})(?=\s|$)", re.MULTILINE)
# Each kind of file has its own version. This is that of every kind that has never changed.
FIRST_SCHEMA = 1


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        # Looked at first, since opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput("unreadable", "It is not an ordinary file.")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and os.path.lexists(placeholder_of(path)):
            message = "iCloud has not downloaded it. Choose Keep Downloaded for its folder."
            raise BadInput("not_downloaded", message) from error
        raise BadInput("unreadable", f"It cannot be read: {error.strerror}.") from error
    if len(content) > limit:
        raise BadInput("too_large", f"It is too large: the limit is {limit // MEGABYTE} MB.")
    return content


def read_if_there(path: Path) -> bytes | None:
    """Reads one of the desk's own files, or gives None if it does not exist."""
    return read_bytes(path, 20 * MEGABYTE) if is_there(path) else None


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """Reads a file that a person typed or another program saved. Line ends become LF."""
    return decode(read_bytes(path, limit))


def decode(content: bytes) -> str:
    """Decodes other people's UTF-8, UTF-16 with a BOM, or Windows-1252. Line ends become LF."""
    return with_lf(decode_verbatim(content))


def decode_verbatim(content: bytes) -> str:
    """Decodes as `decode` does, and keeps the line ends. The text never holds a NUL."""
    # Slow to load, and some commands read no such file.
    from bs4.dammit import UnicodeDammit

    if content in _EMPTY_FILES:
        return ""
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup
    if text is None or "\0" in text or decoded.original_encoding == "latin-1":
        raise BadInput("not_text", f"It is not a text file, {OTHER_ENCODING}. Save it as UTF-8.")
    return text


def read_utf8(path: Path, limit: int = MEGABYTE) -> str:
    """Reads one of the desk's own files, which are UTF-8. Line ends become LF."""
    return decode_utf8(read_bytes(path, limit))


def decode_utf8(content: bytes) -> str:
    """Decodes UTF-8, with or without a BOM. Line ends become LF."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(error.object[: error.start].count(b"\n") + 1) from error
    # UTF-16 with no BOM, and a file that a crash filled with zeros, pass as UTF-8.
    if "\0" in text:
        raise _not_utf8(text.count("\n", 0, text.index("\0")) + 1)
    return with_lf(text)


def _not_utf8(line: int) -> BadInput:
    message = f"It is not UTF-8 text, at line {line}. Save it as UTF-8, or restore an earlier copy."
    return BadInput("not_text", message)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_object(text: str) -> dict[str, Any]:
    value = parse_json(text)
    if not isinstance(value, dict):
        raise BadInput("bad_json", "It must hold one JSON object, between { and }.")
    return value


def tidy_keys(raw: dict[str, Any]) -> dict[str, Any]:
    """An object with each key in its one spelling. A repeated key is refused."""
    tidied = {tidy_key(key): value for key, value in raw.items()}
    if len(tidied) != len(raw):
        raise BadInput("bad_file", "A key appears twice, in different letter case. Keep one.")
    return tidied


def parse_json(text: str) -> object:
    """Parses JSON with the standard library, which unlike orjson can catch a repeated key."""
    if not text.strip():
        raise BadInput("empty_file", "The file is empty.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        refuse_conflict_markers(text)
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"It is not valid JSON at {place}: {cause[0].lower()}{cause[1:]}."
        raise BadInput("bad_json", message) from error
    except (RecursionError, ValueError) as error:
        raise BadInput("bad_json", "It is nested too deeply, or holds a vast number.") from error
    _refuse_deep_nesting(value)
    _refuse_half_characters(text, value)
    return value


def refuse_conflict_markers(text: str) -> None:
    """Names the cause where a file cannot be parsed because git is part-way through a merge."""
    if marker := _CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        message = f"It has git's conflict markers ({marker[0]}) at line {line}."
        raise BadInput(UNMERGED, f"{message} Finish or abort the merge in git.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInput("bad_json", f"The key {json.dumps(key)} appears twice. Keep one.")
        fields[key] = value
    return fields


def _refuse_deep_nesting(value: object) -> None:
    """Goes down a level at a time, which is several times faster than a call for each value."""
    level: list[Any] = [[value]]
    for _ in range(_DEEPEST + 1):
        contents = (inner.values() if type(inner) is dict else inner for inner in level)
        level = [item for items in contents for item in items if type(item) in (dict, list)]
        if not level:
            return
    raise BadInput("bad_json", f"It is nested more than {_DEEPEST} levels deep.")


def _refuse_half_characters(text: str, value: object) -> None:
    """JSON can spell half of a surrogate pair, which could never be written out as UTF-8."""
    if text.isascii() and "\\u" not in text:
        return
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise BadInput("bad_json", "It holds half of a Unicode surrogate pair.") from error


def without_schema(fields: Mapping[str, Any], newest: int = FIRST_SCHEMA) -> dict[str, Any]:
    """Checks that this release reads the file's "schema" version, and gives its other keys."""
    version = fields.get("schema", FIRST_SCHEMA)
    if type(version) is not int or version < 1:
        raise BadInput("bad_file", f'"schema" must be a whole number, such as {newest}.')
    if version > newest:
        message = f"It has format version {version}, from a newer Handcap. Upgrade to open it."
        raise BadInput("newer_format", message)
    return {key: value for key, value in fields.items() if key != "schema"}
