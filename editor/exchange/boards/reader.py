"""Finds the boards in a file: JSON, JSON Lines, CSV, xlsx or text."""

from pathlib import Path

from editor.exchange.boards.found import FoundBoard
from editor.exchange.boards.from_json import boards_in_json, is_json
from editor.exchange.boards.from_sheet import boards_in_sheet
from editor.exchange.boards.from_text import boards_in_text, is_plain_text
from editor.exchange.dates import DateOrder
from editor.exchange.reading import errors_about, with_lf
from editor.exchange.sheets.opening import text_unless_workbook
from editor.games.catalog import Catalog


def find_boards(path: Path, catalog: Catalog, order: DateOrder | None) -> list[FoundBoard]:
    """By content, since names lie. A name only decides who explains a file that is nothing."""
    with errors_about(path):
        text = with_lf(text_unless_workbook(path) or "")
        is_named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        if is_json(text) or (is_named_json and text.lstrip().startswith(("{", "[", "/"))):
            return boards_in_json(text)
        if is_plain_text(text, catalog):
            return boards_in_text(text, catalog)
    return boards_in_sheet(path, catalog, order)
