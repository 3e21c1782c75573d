"""Writes the producer's word sheet, and never over a sheet that holds someone's work."""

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
_DATES = ("first date", "vetted on")  # which a spreadsheet writes back in its own way
_KEPT_AS_TEXT = [name for name in _COLUMNS if name not in ("mark", *_DATES)]


def export(desk: Desk, words: Sequence[KidsWord], path: Path, *, with_forms: bool = False) -> None:
    """Writes a row for each word. A sheet of families also names the forms that each covers."""
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise BadInput("bad_suffix", f"{path}: The name must end in .xlsx, .csv, .tsv or .pdf.")
    columns = {name: cell for name, cell in _COLUMNS.items() if with_forms or name != FORMS}
    rows = [[cell(word) for cell in columns.values()] for word in words]
    content = sheet_bytes(path, [*columns], rows, {"mark": _MARKS.values}, "Kids words")
    own_rows = [_own_text(dict(zip(columns, row, strict=True))) for row in rows]
    if exports.may_hold_work(path) and (work := _work_in(desk, path, own_rows)):
        raise Refused("unsaved_marks", f"{path} was left as it is, since {work}")
    exports.overwrite(path, content, own_rows)


def _own_text(cells: Mapping[str, object]) -> str:
    """What Handcap wrote in a row, in a form that saving it in a spreadsheet does not change."""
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
    known = exports.exported_parts(path) | set(map(exports.digest_of_part, new_rows))
    addition = _addition_to(sheet, known) or extras_in(path, sheet)
    return f"it has {addition}, which may be someone's work. {exports.ADVICE}" if addition else ""


def _addition_to(sheet: Sheet, known_rows: set[str]) -> str:
    """Names something in a sheet, other than a mark, that Handcap is not known to have written."""
    own = {column.position for column in sheet.columns.values()}
    for row in sheet.rows:
        strangers = [cell for at, cell in enumerate(row.cells) if at not in own and text_of(cell)]
        dates = filter(None, map(row.text, _DATES))
        cells = {name: row.text(name) for name in _KEPT_AS_TEXT}
        filled = {name for name, text in cells.items() if text}
        is_only_a_mark = row.text("mark") and filled <= {"word", FORMS}
        is_own = is_only_a_mark or exports.digest_of_part(_own_text(cells)) in known_rows
        if row.problem or strangers or not is_own or not all(re.search(r"\d", d) for d in dates):
            return f"other text in row {row.number}"
    return ""


def _marks_not_imported(desk: Desk, rows: Sequence[SheetRow]) -> list[str]:
    marked = []
    for row in rows:
        word, mark = row.text("word").lower(), row.text("mark")
        with contextlib.suppress(BadInput):
            mark = house.read_value(_MARKS, mark)
        if mark not in ("", row.text(AS_EXPORTED), house.current_value(desk, _MARKS, word)):
            marked.append(word)
    return marked
