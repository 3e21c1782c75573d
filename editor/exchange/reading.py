"""Reads text and JSON as people and their programs save them."""

import codecs
import contextlib
import json
import re
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from editor.errors import BadInput

MEGABYTE = 1_000_000
_DEEPEST = 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Each kind of file has its own version. This is that of every kind that has never changed.
FIRST_SCHEMA = 1


@contextlib.contextmanager
def errors_about(place: object) -> Iterator[None]:
    """Puts the file's name in front of any complaint about it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(error.code, f"{place}: {error.message}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        # Looked at first, since opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput("unreadable", "It is not an ordinary file.")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput("unreadable", f"It cannot be read: {error.strerror}.") from error
    if len(content) > limit:
        raise BadInput("too_large", f"It is too large: the limit is {limit // MEGABYTE} MB.")
    return content


def read_if_there(path: Path) -> bytes | None:
    """One of the desk's own files."""
    return read_bytes(path, 20 * MEGABYTE) if path.exists() else None


def decode(content: bytes) -> str:
    """The text, with LF line ends."""
    return with_lf(decode_verbatim(content))


def decode_verbatim(content: bytes) -> str:
    marked = [name for mark, name in _MARKS if content.startswith(mark)][:1]
    for encoding in marked or _unmarked_encodings(content):
        with contextlib.suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return text
    raise BadInput("not_text", "It is not a text file. Save it as UTF-8 text.")


def _unmarked_encodings(content: bytes) -> list[str]:
    # In UTF-16 every other byte of Latin text is zero.
    for name, halves in (("utf-16-be", content[:80:2]), ("utf-16-le", content[1:80:2])):
        if halves.startswith(b"\0") or halves.count(0) > len(halves) / 2:
            return [name]
    return ["utf-8", "cp1252"]


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    return decode(read_bytes(path, limit))


def parse_object(text: str) -> dict[str, Any]:
    value = parse_json(text)
    if not isinstance(value, dict):
        raise BadInput("bad_json", "It must hold one JSON object, between { and }.")
    return value


def tidy_keys(raw: dict[str, Any]) -> dict[str, Any]:
    tidied = {re.sub(r"[\s-]+", "_", key.strip().lower()): value for key, value in raw.items()}
    if len(tidied) != len(raw):
        raise BadInput("bad_file", "A key appears twice, in different letter case. Keep one.")
    return tidied


def parse_json(text: str) -> object:
    """Parsed by the standard library, which unlike orjson lets a repeated key be caught."""
    if not text.strip():
        raise BadInput("empty_file", "The file is empty.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"It is not valid JSON at {place}: {cause[0].lower()}{cause[1:]}."
        raise BadInput("bad_json", message) from error
    except (RecursionError, ValueError) as error:
        raise BadInput("bad_json", "It is nested too deeply, or holds a vast number.") from error
    _check_content(value, _DEEPEST)
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInput("bad_json", f"The key {json.dumps(key)} appears twice. Keep one.")
        fields[key] = value
    return fields


def _check_content(value: object, depth_left: int) -> None:
    if isinstance(value, str) and value != valid_unicode(value):
        raise BadInput("bad_json", "It holds half of a Unicode surrogate pair.")
    if isinstance(value, dict | list):
        if depth_left == 0:
            raise BadInput("bad_json", f"It is nested more than {_DEEPEST} levels deep.")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_content(item, depth_left - 1)


def valid_unicode(text: str) -> str:
    """Arguments and file names can carry bytes that are not text, which JSON cannot hold."""
    return text.encode(errors="replace").decode()


def without_schema(fields: Mapping[str, Any], newest: int = FIRST_SCHEMA) -> dict[str, Any]:
    """The other keys, once the format version is known to be one that this release reads."""
    version = fields.get("schema", FIRST_SCHEMA)
    if type(version) is not int or version < 1:
        raise BadInput("bad_file", f'"schema" must be a whole number, such as {newest}.')
    if version > newest:
        message = f"It has format version {version}, from a newer Handcap. Upgrade to open it."
        raise BadInput("newer_format", message)
    return {key: value for key, value in fields.items() if key != "schema"}
