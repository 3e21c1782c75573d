"""The one way in for sheets and word lists, however they were saved."""

from collections.abc import Callable, Mapping, Sequence
from itertools import dropwhile
from pathlib import Path

from editor.errors import BadInput
from editor.exchange.dates import DateOrder, order_of, without_time
from editor.exchange.reading import errors_about
from editor.exchange.sheets.body import data_lines
from editor.exchange.sheets.cells import text_of
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.headings import Wanted
from editor.exchange.sheets.limits import HEADER_WITHIN, MOST_ROWS, too_many_rows
from editor.exchange.sheets.opening import worksheets_or_text
from editor.exchange.sheets.sheet import Column, Row, Sheet
from editor.exchange.sheets.table import Line, Table, refuse_several, within_limits
from editor.exchange.sheets.word_list import words_in_text, words_in_worksheets
from editor.phrases import quoted

Headless = Callable[[list[str]], Sequence[str] | None]


def read_sheet(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    order: DateOrder | None = None,
    headless: Headless | None = None,
) -> Sheet:
    """`columns` maps each wanted column to other headings that mean it.

    If there is no header, `headless` is shown the first row and may name the columns.
    """
    wanted = Wanted(columns, required)
    with errors_about(path):
        tables = worksheets_or_text(path)
        if isinstance(tables, str):
            lines = within_limits(split_rows(tables, path.suffix.lower(), wanted.fitness))
            tables = [Table(lines)] if lines else []
        if not tables:
            raise BadInput("empty_file", "The file is empty.")
        sheet = _headed(tables, wanted, order)
        if sheet is None and headless:
            sheet = _headless(tables, wanted, order, headless)
        if sheet is None:
            heads = (line for table in tables for line in table.lines[:HEADER_WITHIN])
            likeliest = max(heads, key=lambda line: (wanted.likeness(line), len(line.filled)))
            wanted.positions(likeliest.texts, likeliest.number)
            names = ", ".join(wanted.names)
            raise BadInput("missing_column", f"It has no header row. Add one that names: {names}.")
        return sheet


def read_words(path: Path) -> list[str]:
    """A word list, in order: one word a line, or one column of a sheet."""
    with errors_about(path):
        content = worksheets_or_text(path)
        if isinstance(content, str):
            return words_in_text(content, path.suffix.lower())
        return words_in_worksheets(content)


def _headed(tables: list[Table], wanted: Wanted, order: DateOrder | None) -> Sheet | None:
    found = [(table, wanted.find_header(table.lines)) for table in tables]
    # A worksheet whose header is only nearly right counts too, or a slip would lose its rows.
    found = [
        (table, header or _nearly_header(table, wanted, len(tables))) for table, header in found
    ]
    headed = [(table, header) for table, header in found if header]
    if not headed:
        return None
    with_rows = [(table, header) for table, header in headed if header is not table.lines[-1]]
    refuse_several([table for table, _ in with_rows])
    table, header = (with_rows or headed)[0]
    if header.problem:
        raise BadInput("bad_row", f"Row {header.number}: {header.problem}")
    headings = header.texts
    positions = wanted.positions(headings, header.number)
    lines = data_lines(table.lines, header, wanted)
    widest = max((len(line.texts) for line in lines), default=0)
    # In text, a cell past the header's end may be a stray comma's doing. In a workbook it cannot.
    width = min(widest, len(header.cells)) if table.worksheet is None else widest
    return _sheet(headings + [""] * (width - len(headings)), positions, lines, order)


def _nearly_header(table: Table, wanted: Wanted, worksheets: int) -> Line | None:
    # Notes on another worksheet may well name a column or two.
    enough = 2 if worksheets == 1 else max(2, len(wanted.required))
    head = (line for line in table.lines[:HEADER_WITHIN] if not line.is_comment)
    likeliest = max(head, key=wanted.likeness, default=None)
    return likeliest if likeliest and wanted.likeness(likeliest) >= enough else None


def _headless(
    tables: list[Table], wanted: Wanted, order: DateOrder | None, headless: Headless
) -> Sheet | None:
    accepted = []
    for table in tables:
        lines = list(dropwhile(lambda line: line.is_comment, table.lines))
        if lines and (names := headless(lines[0].texts)):
            accepted.append((Table(lines, table.worksheet), names))
    if not accepted:
        return None
    refuse_several([table for table, _ in accepted])
    [(table, names)] = accepted
    return _sheet(names, wanted.positions(names, table.lines[0].number), table.lines, order)


def _sheet(
    headings: Sequence[str], positions: dict[str, int], lines: list[Line], order: DateOrder | None
) -> Sheet:
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    columns = {
        name: Column(at, order or order_of(without_time(line.text_at(at)) for line in lines))
        for name, at in positions.items()
    }
    return Sheet(tuple(headings), [_row(line, len(headings), columns) for line in lines], columns)


def _row(line: Line, width: int, columns: dict[str, Column]) -> Row:
    problem = line.problem_in(column.position for column in columns.values())
    beyond = next(filter(None, map(text_of, line.cells[width:])), "")
    if beyond and not problem:
        problem = (
            f"It has more cells than there are headings: {quoted(beyond)} is left over. "
            "Put quotes round any text that holds a comma or semicolon, or add a heading."
        )
    cells = (*line.cells[:width], *[""] * (width - len(line.cells)))
    return Row(line.number, cells, problem, columns)
