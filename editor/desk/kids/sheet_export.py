"""Writes the producer's word sheet. Refuses to overwrite a sheet that may hold someone's work."""

import contextlib
import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.kids.kids_words import KidsWord
from editor.desk.kids.word_sheet import AS_EXPORTED, FORMS
from editor.desk.words import house
from editor.exchange.sheets.reader import Sheet, SheetRow, extras_in, read_sheet
from editor.exchange.sheets.table import text_of
from editor.exchange.sheets.writer import sheet_bytes
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import some_words
from editor.store import exports
from editor.words.house import HouseList

_MARKS = HouseList.KIDS_MARKS
_COLUMNS: dict[str, Callable[[KidsWord], str | int | dt.date | None]] = {
    "word": lambda w: w.word,
    "mark": lambda w: w.mark,
    FORMS: lambda w: " ".join(w.forms),
    "verdict": lambda w: w.verdict.value,
    "why": lambda w: w.reason,
    "definition": lambda w: w.definition,
    "boards": lambda w: len(w.boards),
    "first date": lambda w: w.first_date,
    "vetted by": lambda w: w.vetting.editor if w.vetting else "",
    "vetted on": lambda w: w.vetting.at.date() if w.vetting else None,
    AS_EXPORTED: lambda w: w.mark,
}
_DATES = ("first date", "vetted on")  # A spreadsheet may reformat these when it saves.
_KEPT_AS_TEXT = [name for name in _COLUMNS if name not in ("mark", *_DATES)]


def export(desk: Desk, words: Sequence[KidsWord], path: Path, *, with_forms: bool = False) -> None:
    """Writes a row for each word. `with_forms` adds a column for the forms that a row covers."""
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise BadInput("bad_suffix", f"{path}: The name must end in .xlsx, .csv, .tsv or .pdf.")
    columns = {name: cell for name, cell in _COLUMNS.items() if with_forms or name != FORMS}
    rows = [[cell(word) for cell in columns.values()] for word in words]
    content = sheet_bytes(path, list(columns), rows, {"mark": _MARKS.values}, "Kids words")
    row_texts = [_row_text(dict(zip(columns, row, strict=True))) for row in rows]
    if exports.may_hold_work(path) and (work := _work_in(desk, path, row_texts)):
        raise Refused("unsaved_marks", f"{path} was left as it is, since {work}")
    exports.overwrite(path, content, row_texts)


def _row_text(cells: Mapping[str, object]) -> str:
    """The text by which an exported row is recognised, even after a spreadsheet has saved it."""
    text = " ".join(str(cells.get(name) or "") for name in _KEPT_AS_TEXT)
    return " ".join(text.lower().split())


def _work_in(desk: Desk, path: Path, new_rows: Sequence[str]) -> str:
    """Says what replacing a sheet would lose. Empty only if it is known to lose nothing."""
    try:
        sheet = read_sheet(path, dict.fromkeys(_COLUMNS, ()), ["word", "mark"])
    except BadInput as error:
        return f"it cannot be read, and may hold marks. {exports.ADVICE}\n{error.message}"
    if marked := _marks_not_imported(desk, sheet.rows):
        words = some_words(marked)
        return (
            f"it has marks for {words} that have not been imported. "
            "Import it first, or choose another name."
        )
    known_rows = exports.exported_parts(path) | set(map(exports.digest_of_part, new_rows))
    addition = _addition_to(sheet, known_rows) or extras_in(path, sheet)
    return f"it has {addition}, which may be someone's work. {exports.ADVICE}" if addition else ""


def _addition_to(sheet: Sheet, known_rows: set[str]) -> str:
    """Names something in a sheet, other than a mark, that Handcap is not known to have written."""
    our_columns = {column.position for column in sheet.columns.values()}
    for row in sheet.rows:
        has_other_cells = any(
            text_of(cell) for position, cell in enumerate(row.cells) if position not in our_columns
        )
        dates = [row.text(name) for name in _DATES]
        has_text_for_a_date = any(date and not re.search(r"\d", date) for date in dates)
        if row.problem or has_other_cells or has_text_for_a_date or not _is_known(row, known_rows):
            return f"other text in row {row.number}"
    return ""


def _is_known(row: SheetRow, known_rows: set[str]) -> bool:
    """Whether a row is one that Handcap exported, or holds nothing but a word and its mark."""
    cells = {name: row.text(name) for name in _KEPT_AS_TEXT}
    filled = {name for name, text in cells.items() if text}
    if row.text("mark") and filled <= {"word", FORMS}:
        return True
    return exports.digest_of_part(_row_text(cells)) in known_rows


def _marks_not_imported(desk: Desk, rows: Sequence[SheetRow]) -> list[str]:
    marked = []
    for row in rows:
        word, mark = row.text("word").lower(), row.text("mark")
        with contextlib.suppress(BadInput):
            mark = house.read_value(_MARKS, mark)
        if mark not in ("", row.text(AS_EXPORTED), house.current_value(desk, _MARKS, word)):
            marked.append(word)
    return marked
