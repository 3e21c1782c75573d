"""Tells what a file is by its content, since names lie."""

import re
from pathlib import Path

from editor.errors import BadInput
from editor.exchange.reading import decode_verbatim, read_bytes
from editor.exchange.sheets.limits import MOST_BYTES
from editor.exchange.sheets.table import Table

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = ("%pdf-", "{\\rtf", "<?xml", "<html", "<!doctype", "<table")
_DOS_END_OF_FILE = "\x1a"
# Text pasted from a chat or a wiki comes between these.
_CODE_FENCES = re.compile(r"\A```\w*(?=[\r\n])|(?<=[\r\n])```\s*\Z")


def worksheets_or_text(path: Path) -> list[Table] | str:
    content = read_bytes(path, MOST_BYTES)
    if content.startswith(_ZIP):
        from editor.exchange.sheets.workbook import read_tables

        return read_tables(content)
    return _text(content)


def text_unless_workbook(path: Path) -> str | None:
    content = read_bytes(path, MOST_BYTES)
    return None if content.startswith(_ZIP) else _text(content)


def _text(content: bytes) -> str:
    if content.startswith(_OLD_OFFICE):
        raise _other_format("It is an old .xls workbook, or one with a password")
    try:
        text = decode_verbatim(content)
    except BadInput as error:
        raise _other_format("It is not a text file or an xlsx workbook") from error
    if text[:100].lstrip().lower().startswith(_DOCUMENTS):
        raise _other_format("It is a document or a web page, not a sheet")
    text = text.removesuffix(_DOS_END_OF_FILE)
    return _CODE_FENCES.sub("", text) if text.startswith("```") else text


def _other_format(fault: str) -> BadInput:
    return BadInput("not_a_sheet", f"{fault}. Open it and save it as xlsx or CSV.")
